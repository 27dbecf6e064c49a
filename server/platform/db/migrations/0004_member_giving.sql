CREATE TABLE "statement_links" (
	"id" uuid PRIMARY KEY NOT NULL,
	"token_hash" text NOT NULL,
	"account_id" uuid NOT NULL,
	"recipient_hash" text NOT NULL,
	"from_day" date NOT NULL,
	"to_day" date NOT NULL,
	"language" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "statement_links_token_hash_unique" UNIQUE("token_hash")
);--> statement-breakpoint
DROP INDEX "roll_entries_by_phone";--> statement-breakpoint
DROP INDEX "roll_entries_by_other_phone";--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "password_unproved" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "registered_by_code" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "locked_after" text;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "device_hash" text;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "shared_payment_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "shared_position" smallint;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "given_for" jsonb;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "tithe_months" text[];--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD COLUMN "payment_id" uuid;--> statement-breakpoint
ALTER TABLE "offering_types" ADD COLUMN "is_tithe" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "part_id" uuid;--> statement-breakpoint
ALTER TABLE "statement_items" ADD COLUMN "phone" text;--> statement-breakpoint
ALTER TABLE "statement_links" ADD CONSTRAINT "statement_links_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "statement_links_account_id_index" ON "statement_links" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "gifts_of_shared_payment" ON "gifts" USING btree ("shared_payment_id") WHERE "gifts"."shared_payment_id" is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_of_payment" ON "ledger_entries" USING btree ("payment_id") WHERE "ledger_entries"."payment_id" is not null;--> statement-breakpoint
CREATE INDEX "wallet_answers_phone_index" ON "wallet_answers" USING btree ("phone");--> statement-breakpoint
CREATE INDEX "roll_entries_by_phone" ON "roll_entries" USING btree ("phone","church_id") WHERE "roll_entries"."phone" is not null;--> statement-breakpoint
CREATE INDEX "roll_entries_by_other_phone" ON "roll_entries" USING btree ("other_phone","church_id") WHERE "roll_entries"."other_phone" is not null;--> statement-breakpoint
-- A tithe is known by its name in any language, so one that was renamed in English is found too.
UPDATE offering_types SET is_tithe = true WHERE EXISTS (SELECT FROM jsonb_each_text(names)
  WHERE btrim(value) ~* '^(tithes?|tithing|zehnte[nr]?|d[iîÎ]mes?|d[iíÍ]zimos?)$');--> statement-breakpoint
CREATE TABLE "ledger_changes" (
	"id" uuid NOT NULL,
	"day" date
);
--> statement-breakpoint
CREATE TABLE "ledger_check_scope" (
	"id" uuid NOT NULL,
	"day" date,
	CONSTRAINT "ledger_check_scope_key" UNIQUE NULLS NOT DISTINCT("id","day")
);--> statement-breakpoint
-- Notes what the nightly ledger check must look at. The argument names the column that holds the record's id.
CREATE FUNCTION note_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  changed record;
  noted uuid;
BEGIN
  IF current_setting('offertory.restoring', true) = 'on' THEN RETURN NULL; END IF;
  IF TG_OP = 'DELETE' THEN changed := OLD; ELSE changed := NEW; END IF;
  CASE TG_ARGV[0]
    WHEN 'id' THEN noted := changed.id;
    WHEN 'payment_id' THEN noted := changed.payment_id;
    WHEN 'gift_id' THEN noted := changed.gift_id;
    WHEN 'booking_id' THEN noted := changed.booking_id;
    WHEN 'event_id' THEN noted := changed.event_id;
    WHEN 'settlement_id' THEN noted := changed.settlement_id;
    WHEN 'entry_id' THEN noted := changed.entry_id;
    WHEN 'return_id' THEN noted := changed.return_id;
    WHEN 'church_id' THEN noted := changed.church_id;
  END CASE;
  IF noted IS NOT NULL THEN INSERT INTO ledger_changes (id) VALUES (noted); END IF;
  RETURN NULL;
END $$;--> statement-breakpoint
CREATE FUNCTION note_ledger_entries() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('offertory.restoring', true) = 'on' THEN RETURN NULL; END IF;
  INSERT INTO ledger_changes (id, day)
    SELECT subject_id, NULL::date FROM posted UNION SELECT church_id, posted_day FROM posted;
  RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT ON ledger_entries REFERENCING NEW TABLE AS posted
  FOR EACH STATEMENT EXECUTE FUNCTION note_ledger_entries();--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON gifts
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON settlements
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON counts
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON cash_entries
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON returns
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON share_rules
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON remittances
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON paper_weeks
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON bookings
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON events
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON refunds
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('payment_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON payment_flags
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('payment_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON plan_periods
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('gift_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON attendees
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('booking_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON event_beds
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('event_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON refund_deductions
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('settlement_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON deposit_parts
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('entry_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON return_lines
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('return_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON share_accounts
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('church_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON ledger_closings
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('church_id');--> statement-breakpoint
-- These three are made with their gift or booking, which is noted then.
CREATE TRIGGER note_change AFTER UPDATE OR DELETE ON payments
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER UPDATE OF state, paid_currency, paid_minor, fee_minor, settlement_id OR DELETE ON attempts
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('payment_id');--> statement-breakpoint
CREATE TRIGGER note_change AFTER UPDATE OR DELETE ON gift_lines
  FOR EACH ROW EXECUTE FUNCTION note_ledger_change('gift_id');
--> statement-breakpoint
-- Tells the requests that wait for news of a payment, in every process. An attempt's reference is
-- its payment's, a hyphen and a number.
CREATE FUNCTION announce_payment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('offertory_payments', CASE TG_TABLE_NAME
    WHEN 'attempts' THEN regexp_replace(NEW.reference, '-[0-9]+$', '') ELSE NEW.reference END);
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER announced AFTER UPDATE OF status, attempt_number ON payments FOR EACH ROW
  WHEN (OLD.status <> NEW.status OR OLD.attempt_number <> NEW.attempt_number)
  EXECUTE FUNCTION announce_payment();
--> statement-breakpoint
CREATE TRIGGER announced AFTER UPDATE OF state ON attempts FOR EACH ROW
  WHEN (OLD.state <> NEW.state) EXECUTE FUNCTION announce_payment();
