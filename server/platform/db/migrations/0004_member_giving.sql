ALTER TABLE "accounts" ADD COLUMN "password_unproved" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "registered_by_code" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "locked_after" text;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "device_hash" text;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "tithe_months" text[];--> statement-breakpoint
ALTER TABLE "offering_types" ADD COLUMN "is_tithe" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A tithe is known by its name in any language, so one that was renamed in English is found too.
UPDATE offering_types SET is_tithe = true WHERE EXISTS (SELECT FROM jsonb_each_text(names)
  WHERE btrim(value) ~* '^(tithes?|tithing|zehnte[nr]?|d[iîÎ]mes?|d[iíÍ]zimos?)$');--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD COLUMN "payment_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "shared_payment_id" uuid;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "shared_position" smallint;--> statement-breakpoint
ALTER TABLE "gifts" ADD COLUMN "given_for" jsonb;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "part_id" uuid;--> statement-breakpoint
CREATE INDEX "ledger_entries_of_payment" ON "ledger_entries" USING btree ("payment_id") WHERE "ledger_entries"."payment_id" is not null;--> statement-breakpoint
CREATE INDEX "gifts_of_shared_payment" ON "gifts" USING btree ("shared_payment_id") WHERE "gifts"."shared_payment_id" is not null;
