CREATE TABLE "imported_entries" (
	"import_id" uuid NOT NULL,
	"entry_id" uuid NOT NULL,
	"before" jsonb,
	"after" jsonb,
	"joined_group_ids" jsonb,
	CONSTRAINT "imported_entries_import_id_entry_id_pk" PRIMARY KEY("import_id","entry_id")
);
--> statement-breakpoint
CREATE TABLE "households" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"name" text NOT NULL,
	"search_name" text NOT NULL,
	"source_id" text,
	"joint_agreed_ids" jsonb,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "wallet_answers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"phone" text NOT NULL,
	"entry_id" uuid,
	"merged_from_id" uuid,
	"names" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"answered_at" timestamp (3) with time zone NOT NULL,
	"used_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "wallet_answers_wallet_unique" UNIQUE("church_id","phone")
);
--> statement-breakpoint
CREATE TABLE "receipt_links" (
	"token_hash" text PRIMARY KEY NOT NULL,
	"gift_id" uuid NOT NULL,
	"recipient_hash" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
DROP INDEX "roll_entries_households";--> statement-breakpoint
ALTER TABLE "imports" ALTER COLUMN "account_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD COLUMN "shared_by" uuid[];--> statement-breakpoint
ALTER TABLE "counts" ADD COLUMN "entry_ids" jsonb;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "owner_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "entry_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "credited_by" text;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "merged_from_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "wallet" text;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "digest" text;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "undo_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "undo_notes" jsonb;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "undone" jsonb;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "account_id" uuid;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "entry_id" uuid;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "entry_id" uuid;--> statement-breakpoint
ALTER TABLE "merged_entries" ADD COLUMN "other_phone" text;--> statement-breakpoint
ALTER TABLE "merged_entries" ADD COLUMN "source_id" text;--> statement-breakpoint
ALTER TABLE "merged_entries" ADD COLUMN "before_merge" jsonb;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "lineage_id" uuid;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "other_phone" text;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "source_id" text;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "household_id" uuid;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "is_adult" boolean;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD COLUMN "joint_statement" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "plans" ADD COLUMN "entry_id" uuid;--> statement-breakpoint
ALTER TABLE "dismissed_accounts" ADD COLUMN "unlinked" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "imported_entries" ADD CONSTRAINT "imported_entries_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "households" ADD CONSTRAINT "households_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "wallet_answers" ADD CONSTRAINT "wallet_answers_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "wallet_answers" ADD CONSTRAINT "wallet_answers_entry_id_roll_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."roll_entries"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipt_links" ADD CONSTRAINT "receipt_links_gift_id_gifts_id_fk" FOREIGN KEY ("gift_id") REFERENCES "public"."gifts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "households_church_id_search_name_index" ON "households" USING btree ("church_id","search_name");--> statement-breakpoint
CREATE INDEX "wallet_answers_entry_id_index" ON "wallet_answers" USING btree ("entry_id");--> statement-breakpoint
CREATE INDEX "receipt_links_gift_id_index" ON "receipt_links" USING btree ("gift_id");--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_owner_id_accounts_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_entry_id_roll_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."roll_entries"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_household_id_households_id_fk" FOREIGN KEY ("household_id") REFERENCES "public"."households"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "gifts_of_owner" ON "gifts" USING btree ("owner_id","created_at") WHERE "gifts"."owner_id" is not null;--> statement-breakpoint
CREATE INDEX "gifts_of_entry" ON "gifts" USING btree ("entry_id","gift_day") WHERE "gifts"."entry_id" is not null;--> statement-breakpoint
CREATE INDEX "gifts_of_unknown_wallet" ON "gifts" USING btree ("church_id","wallet") WHERE "gifts"."wallet" is not null and "gifts"."entry_id" is null;--> statement-breakpoint
CREATE INDEX "roll_entries_by_bare_number" ON "roll_entries" USING btree ("church_id",ltrim("member_number", '0'));--> statement-breakpoint
CREATE INDEX "roll_entries_words" ON "roll_entries" USING gin (to_tsvector('simple', "search_name"));--> statement-breakpoint
CREATE INDEX "roll_entries_by_phone" ON "roll_entries" USING btree ("church_id","phone") WHERE "roll_entries"."phone" is not null;--> statement-breakpoint
CREATE INDEX "roll_entries_by_other_phone" ON "roll_entries" USING btree ("church_id","other_phone") WHERE "roll_entries"."other_phone" is not null;--> statement-breakpoint
CREATE INDEX "roll_entries_of_household" ON "roll_entries" USING btree ("household_id") WHERE "roll_entries"."household_id" is not null;--> statement-breakpoint
CREATE INDEX "roll_entries_deceased" ON "roll_entries" USING btree ("person_id") WHERE "roll_entries"."status" = 'deceased';--> statement-breakpoint
CREATE INDEX "roll_entries_transferred" ON "roll_entries" USING btree ("lineage_id") WHERE "roll_entries"."lineage_id" <> "roll_entries"."id";--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_anonymous" CHECK (not "gifts"."anonymous" or ("gifts"."entry_id" is null and "gifts"."wallet" is null));--> statement-breakpoint
-- What is stored moves into the new shape.
-- Members of one church who shared a household's name are a household.
INSERT INTO households (id, church_id, name, search_name, created_at)
SELECT gen_random_uuid(), church_id, min(household), household_key, min(created_at)
FROM roll_entries WHERE household_key <> '' GROUP BY church_id, household_key;--> statement-breakpoint
UPDATE roll_entries r SET lineage_id = r.id,
  household_id = (SELECT h.id FROM households h WHERE h.church_id = r.church_id AND h.search_name = r.household_key);--> statement-breakpoint
-- An entry that was transferred takes the id of the one that its transfers lead to.
WITH RECURSIVE led AS (
  SELECT id, id AS end_id, person_id, transferred_to_id, 0 AS steps FROM roll_entries WHERE transferred_to_id IS NOT NULL
  UNION ALL
  SELECT led.id, r.id, r.person_id, r.transferred_to_id, steps + 1
  FROM led JOIN roll_entries r ON r.person_id = led.person_id AND r.church_id = led.transferred_to_id WHERE steps < 50)
UPDATE roll_entries r SET lineage_id = last.end_id
FROM (SELECT DISTINCT ON (id) id, end_id FROM led ORDER BY id, steps DESC) last WHERE last.id = r.id;--> statement-breakpoint
ALTER TABLE "roll_entries" ALTER COLUMN "lineage_id" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "roll_entries" DROP COLUMN "household";--> statement-breakpoint
ALTER TABLE "roll_entries" DROP COLUMN "household_key";--> statement-breakpoint
-- A gift was its person's. One that was claimed left its payment with the guest, and one that staff attached was posted for a guest.
CREATE TEMPORARY TABLE credits AS
SELECT g.id, r.id AS entry_id, coalesce(g.account_id, claimer.id) AS owner_id,
  CASE WHEN g.account_id IS NULL AND claimer.id IS NULL AND r.id IS NOT NULL THEN (
    SELECT guest.id FROM ledger_entries e JOIN people guest ON guest.id = e.person_id
    WHERE e.subject_id = g.id AND e.kind = 'gift' AND guest.kind = 'guest' AND guest.id <> g.person_id LIMIT 1) END AS guest_id,
  CASE WHEN NOT g.anonymous THEN (
    SELECT a.phone FROM attempts a WHERE a.payment_id = g.id AND a.state = 'paid' AND a.method = 'mobile_money' LIMIT 1) END AS wallet
FROM gifts g
JOIN people p ON p.id = g.person_id
LEFT JOIN roll_entries r ON NOT g.anonymous AND r.church_id = g.church_id AND r.person_id = coalesce(p.merged_into_id, p.id)
LEFT JOIN payments paid ON paid.id = g.id
LEFT JOIN accounts claimer ON claimer.person_id = g.person_id AND paid.person_id <> g.person_id;--> statement-breakpoint
-- Devices fetch again those whose payer they may no longer see.
UPDATE gifts g SET changed_at = CASE WHEN c.owner_id IS NULL AND c.entry_id IS NOT NULL THEN greatest(g.changed_at, now()) ELSE g.changed_at END,
  entry_id = c.entry_id, owner_id = c.owner_id, wallet = c.wallet, person_id = coalesce(c.guest_id, g.person_id),
  credited_by = CASE WHEN c.entry_id IS NULL THEN NULL WHEN c.owner_id IS NOT NULL THEN 'account'
    WHEN c.guest_id IS NOT NULL THEN 'staff' WHEN g.sheet_id IS NOT NULL THEN 'count' ELSE 'number' END
FROM credits c WHERE c.id = g.id AND num_nonnulls(c.entry_id, c.owner_id, c.wallet) > 0;--> statement-breakpoint
UPDATE payments p SET person_id = c.guest_id FROM credits c WHERE c.id = p.id AND c.guest_id IS NOT NULL;--> statement-breakpoint
UPDATE people p SET merged_into_id = NULL FROM credits c WHERE c.guest_id = p.id;--> statement-breakpoint
DROP TABLE credits;--> statement-breakpoint
UPDATE plans SET entry_id = (SELECT g.entry_id FROM gifts g
  WHERE g.plan_id = plans.id AND g.entry_id IS NOT NULL ORDER BY g.created_at DESC LIMIT 1);
