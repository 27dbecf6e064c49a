-- Rules that the schema's types cannot state, and that must hold whatever the code does.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
END $$;
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_lines
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint

-- At commit, an entry has exactly the lines it announced, and they sum to zero.
CREATE FUNCTION check_entry_balances() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT count(*) <> NEW.line_count OR sum(amount_minor) <> 0
      FROM ledger_lines WHERE entry_id = NEW.id) THEN
    RAISE EXCEPTION 'ledger entry % does not balance', NEW.id USING ERRCODE = 'check_violation';
  END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE CONSTRAINT TRIGGER balances AFTER INSERT ON ledger_entries
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_entry_balances();
--> statement-breakpoint

-- Lines take the positions that their entry announced, so a committed entry has room for no more.
CREATE FUNCTION check_line_fits() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM ledger_entries
                 WHERE id = NEW.entry_id AND NEW.position BETWEEN 0 AND line_count - 1) THEN
    RAISE EXCEPTION 'ledger entry % has no room for this line', NEW.entry_id
      USING ERRCODE = 'check_violation';
  END IF;
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER fits BEFORE INSERT ON ledger_lines FOR EACH ROW EXECUTE FUNCTION check_line_fits();

--> statement-breakpoint

-- A person and their account carry their name as foldName spells it, whoever writes either.
CREATE FUNCTION fold_name(name text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT replace(replace(replace(lower(translate(
    regexp_replace(normalize(coalesce(name, ''), NFKD), '[\u0300-\u036f]', '', 'g'),
    'ɔƆɛƐŋŊɖƉƒƑɣƔʋƲøØÆŒ''’', 'ooeennddffggvvooæœ')), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')
$$;
--> statement-breakpoint
CREATE FUNCTION fold_own_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.search_name := fold_name(NEW.name);
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER own_name BEFORE INSERT OR UPDATE OF name ON people
  FOR EACH ROW EXECUTE FUNCTION fold_own_name();
--> statement-breakpoint
CREATE FUNCTION take_search_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.search_name := coalesce((SELECT search_name FROM people WHERE id = NEW.person_id), NEW.search_name);
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER search_name BEFORE INSERT OR UPDATE OF person_id ON accounts
  FOR EACH ROW EXECUTE FUNCTION take_search_name();
--> statement-breakpoint
CREATE FUNCTION pass_on_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE accounts SET search_name = NEW.search_name WHERE person_id = NEW.id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER search_name AFTER UPDATE OF name ON people
  FOR EACH ROW EXECUTE FUNCTION pass_on_name();
--> statement-breakpoint

-- Not a sequence, which a restore would leave behind. Whoever adds a church holds the tree's lock.
CREATE FUNCTION take_church_number() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.number := coalesce((SELECT number FROM churches ORDER BY number DESC LIMIT 1), 100) + 1;
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER number BEFORE INSERT ON churches
  FOR EACH ROW WHEN (NEW.number = 0) EXECUTE FUNCTION take_church_number();
--> statement-breakpoint

-- A church carries its line, so that what lies under one is found without walking the tree.
CREATE FUNCTION take_church_place() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE above churches;
BEGIN
  SELECT * INTO above FROM churches WHERE id = NEW.parent_id;
  NEW.district_id := CASE NEW.level WHEN 'district' THEN NEW.id ELSE above.district_id END;
  NEW.area_id := CASE NEW.level WHEN 'area' THEN NEW.id ELSE above.area_id END;
  NEW.hq_id := CASE NEW.level WHEN 'hq' THEN NEW.id ELSE above.hq_id END;
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER place BEFORE INSERT OR UPDATE OF parent_id, level, district_id, area_id, hq_id ON churches
  FOR EACH ROW EXECUTE FUNCTION take_church_place();
--> statement-breakpoint
-- Also after an insert, since a restore may bring a church before its parent.
CREATE FUNCTION pass_on_place() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE churches SET parent_id = parent_id
  WHERE parent_id = NEW.id AND (hq_id IS DISTINCT FROM NEW.hq_id
    OR (level <> 'area' AND area_id IS DISTINCT FROM NEW.area_id)
    OR (level = 'assembly' AND district_id IS DISTINCT FROM NEW.district_id));
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER place_below AFTER INSERT OR UPDATE OF parent_id, level ON churches
  FOR EACH ROW WHEN (NEW.level <> 'assembly') EXECUTE FUNCTION pass_on_place();
