-- The same answers as before, and several times quicker for the usual text, which has only ASCII characters.
CREATE OR REPLACE FUNCTION fold_name(name text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN octet_length(name) = char_length(name) THEN lower(replace(name, '''', ''))
  ELSE replace(replace(replace(lower(translate(
    regexp_replace(normalize(coalesce(name, ''), NFKD), '[\u0300-\u036f]', '', 'g'),
    'ɔƆɛƐŋŊɖƉƒƑɣƔʋƲøØÆŒ''’', 'ooeennddffggvvooæœ')), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe') END
$$;
--> statement-breakpoint
CREATE TABLE "ledger_branch_figures" (
	"parent_id" uuid NOT NULL,
	"posted_day" date NOT NULL,
	"church_id" uuid NOT NULL,
	"hq_id" uuid,
	"currency" text NOT NULL,
	"gift_count" integer NOT NULL,
	"received_minor" bigint NOT NULL,
	"refunded_minor" bigint NOT NULL,
	"giving_minor" bigint NOT NULL,
	"covered_fees_minor" bigint NOT NULL,
	"fees_minor" bigint NOT NULL,
	"net_minor" bigint NOT NULL,
	CONSTRAINT "ledger_branch_figures_key" UNIQUE NULLS NOT DISTINCT("parent_id","posted_day","church_id","hq_id","currency")
);
--> statement-breakpoint
CREATE INDEX "ticket_messages_words" ON "ticket_messages" USING gin (to_tsvector('simple', fold_name("message")));--> statement-breakpoint
CREATE INDEX "tickets_by_subject" ON "tickets" USING gin (to_tsvector('simple', fold_name("subject")));--> statement-breakpoint
CREATE INDEX "audit_entries_exports" ON "audit_entries" USING btree ("at","id") WHERE "audit_entries"."action" like '%exported';--> statement-breakpoint
CREATE INDEX "accounts_of_churches" ON "accounts" USING btree ("created_at","id") WHERE "accounts"."kind" = 'church';--> statement-breakpoint

-- The figures of each district and area, from the roll-ups that there already are.
INSERT INTO ledger_branch_figures (parent_id, posted_day, church_id, hq_id, currency,
  gift_count, received_minor, refunded_minor, giving_minor, covered_fees_minor, fees_minor, net_minor)
SELECT parent_id, posted_day, church_id, hq_id, currency,
  sum(CASE WHEN kind = 'gift' THEN entry_count WHEN method IN ('cash', 'cheque', 'wallet_transfer', 'paper') THEN -entry_count ELSE 0 END),
  -sum(amount_minor * (kind = 'gift' AND account = 'giving')::int),
  sum(amount_minor * (kind = 'gift_refund' AND account = 'giving')::int),
  -sum(amount_minor * (account = 'giving')::int),
  -sum(amount_minor * (account = 'covered_fees')::int),
  sum(amount_minor * (account IN ('gateway_fees', 'platform_fees'))::int),
  -sum(amount_minor * (account IN ('giving', 'covered_fees', 'gateway_fees', 'platform_fees'))::int)
FROM ledger_rollups WHERE parent_id IS NOT NULL AND kind IN ('gift', 'gift_refund')
GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2;
--> statement-breakpoint
ANALYZE ledger_branch_figures, tickets, ticket_messages;
--> statement-breakpoint
CREATE TABLE "turns" (
	"slot" text PRIMARY KEY NOT NULL,
	"taken" bigint NOT NULL
);
--> statement-breakpoint
-- Tells every process to forget the settings and wording that it keeps in memory.
CREATE FUNCTION announce_settings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('offertory_settings', '');
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER announced AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON settings
  FOR EACH STATEMENT EXECUTE FUNCTION announce_settings();
--> statement-breakpoint
CREATE TRIGGER announced AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON edited_wordings
  FOR EACH STATEMENT EXECUTE FUNCTION announce_settings();
