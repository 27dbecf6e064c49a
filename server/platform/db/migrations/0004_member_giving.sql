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
  WHERE btrim(value) ~* '^(tithes?|tithing|zehnte[nr]?|d[iîÎ]mes?|d[iíÍ]zimos?)$');
