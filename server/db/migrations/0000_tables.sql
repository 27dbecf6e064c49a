CREATE TABLE "audit_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"person_id" uuid,
	"address" text,
	"action" text NOT NULL,
	"subject_id" text NOT NULL,
	"church_id" uuid,
	"before" jsonb,
	"after" jsonb
);
--> statement-breakpoint
CREATE TABLE "bank_lists" (
	"currency" text PRIMARY KEY NOT NULL,
	"banks" jsonb NOT NULL,
	"fetched_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "churches" (
	"id" uuid PRIMARY KEY NOT NULL,
	"parent_id" uuid,
	"level" text NOT NULL,
	"region_id" uuid,
	"name" text NOT NULL,
	"code" text NOT NULL,
	"town" text,
	"search_text" text NOT NULL,
	"status" text NOT NULL,
	"currency" text NOT NULL,
	"time_zone" text NOT NULL,
	"subaccount_code" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "churches_code_unique" UNIQUE("code")
);
--> statement-breakpoint
CREATE TABLE "barred_gifts" (
	"device_gift_id" uuid PRIMARY KEY NOT NULL,
	"id" uuid NOT NULL,
	"reference" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "barred_gifts_reference_unique" UNIQUE("reference")
);
--> statement-breakpoint
CREATE TABLE "gift_lines" (
	"gift_id" uuid NOT NULL,
	"position" smallint NOT NULL,
	"offering_type_id" uuid NOT NULL,
	"amount_minor" bigint NOT NULL,
	"refunded_minor" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "gift_lines_gift_id_position_pk" PRIMARY KEY("gift_id","position"),
	CONSTRAINT "gift_lines_amounts" CHECK ("gift_lines"."amount_minor" > 0 and "gift_lines"."refunded_minor" between 0 and "gift_lines"."amount_minor")
);
--> statement-breakpoint
CREATE TABLE "gifts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"device_gift_id" uuid NOT NULL,
	"terms" text NOT NULL,
	"reference" text NOT NULL,
	"person_id" uuid NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"gift_day" date NOT NULL,
	"status" text NOT NULL,
	"currency" text NOT NULL,
	"giving_minor" bigint NOT NULL,
	"covered_fee_minor" bigint NOT NULL,
	"method" text NOT NULL,
	"note" text,
	"anonymous" boolean NOT NULL,
	"member_number" text,
	"language" text NOT NULL,
	"receipt_phone" text,
	"receipt_email" text,
	"remind_at" timestamp (3) with time zone,
	"reminded_to" text,
	"tapped_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	"received_at" timestamp (3) with time zone,
	CONSTRAINT "gifts_device_gift_id_unique" UNIQUE("device_gift_id"),
	CONSTRAINT "gifts_reference_unique" UNIQUE("reference")
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"name" text PRIMARY KEY NOT NULL,
	"value" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"source" text NOT NULL,
	"kind" text NOT NULL,
	"subject_id" uuid NOT NULL,
	"person_id" uuid,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"currency" text NOT NULL,
	"method" text NOT NULL,
	"gift_day" date NOT NULL,
	"posted_day" date NOT NULL,
	"posted_at" timestamp (3) with time zone NOT NULL,
	"line_count" smallint NOT NULL,
	CONSTRAINT "ledger_entries_source_unique" UNIQUE("source"),
	CONSTRAINT "ledger_entries_two_lines" CHECK ("ledger_entries"."line_count" >= 2)
);
--> statement-breakpoint
CREATE TABLE "ledger_lines" (
	"entry_id" uuid NOT NULL,
	"position" smallint NOT NULL,
	"account" text NOT NULL,
	"offering_type_id" uuid,
	"amount_minor" bigint NOT NULL,
	CONSTRAINT "ledger_lines_entry_id_position_pk" PRIMARY KEY("entry_id","position"),
	CONSTRAINT "ledger_lines_not_zero" CHECK ("ledger_lines"."amount_minor" <> 0)
);
--> statement-breakpoint
CREATE TABLE "ledger_rollups" (
	"church_id" uuid NOT NULL,
	"posted_day" date NOT NULL,
	"currency" text NOT NULL,
	"kind" text NOT NULL,
	"account" text NOT NULL,
	"offering_type_id" uuid,
	"method" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"line_count" integer NOT NULL,
	CONSTRAINT "ledger_rollups_key" UNIQUE NULLS NOT DISTINCT("church_id","posted_day","currency","kind","account","offering_type_id","method")
);
--> statement-breakpoint
CREATE TABLE "ledger_totals" (
	"church_id" uuid NOT NULL,
	"posted_day" date NOT NULL,
	"currency" text NOT NULL,
	"kind" text NOT NULL,
	"account" text NOT NULL,
	"offering_type_id" uuid,
	"method" text NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"slot" smallint NOT NULL,
	"amount_minor" bigint NOT NULL,
	"line_count" integer NOT NULL,
	"rolled_minor" bigint DEFAULT 0 NOT NULL,
	"rolled_count" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "ledger_totals_key" UNIQUE NULLS NOT DISTINCT("church_id","posted_day","currency","kind","account","offering_type_id","method","district_id","area_id","hq_id","slot")
);
--> statement-breakpoint
CREATE TABLE "budgets" (
	"key" text PRIMARY KEY NOT NULL,
	"used" integer NOT NULL,
	"window_ends_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"purpose" text NOT NULL,
	"channel" text NOT NULL,
	"recipient" text NOT NULL,
	"subject" text,
	"text" text NOT NULL,
	"html" text,
	"status" text NOT NULL,
	"tries" smallint DEFAULT 0 NOT NULL,
	"next_try_at" timestamp (3) with time zone NOT NULL,
	"provider_id" text,
	"last_problem" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "messages_purpose_unique" UNIQUE("purpose")
);
--> statement-breakpoint
CREATE TABLE "church_offering_types" (
	"church_id" uuid NOT NULL,
	"offering_type_id" uuid NOT NULL,
	CONSTRAINT "church_offering_types_church_id_offering_type_id_pk" PRIMARY KEY("church_id","offering_type_id")
);
--> statement-breakpoint
CREATE TABLE "offering_types" (
	"id" uuid PRIMARY KEY NOT NULL,
	"names" jsonb NOT NULL,
	"position" integer NOT NULL,
	"every_church" boolean NOT NULL,
	"archived_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "attempts" (
	"reference" text PRIMARY KEY NOT NULL,
	"payment_id" uuid NOT NULL,
	"number" smallint NOT NULL,
	"method" text NOT NULL,
	"phone" text,
	"network" text,
	"address_key" text NOT NULL,
	"state" text NOT NULL,
	"reason" text,
	"gateway_text" text,
	"checkout_url" text,
	"code_tries" smallint DEFAULT 0 NOT NULL,
	"subaccount_code" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"sent_at" timestamp (3) with time zone,
	"claimed_until" timestamp (3) with time zone,
	"retry_at" timestamp (3) with time zone,
	"checked_at" timestamp (3) with time zone,
	"next_check_at" timestamp (3) with time zone,
	"transaction_id" text,
	"channel" text,
	"paid_at" timestamp (3) with time zone,
	"paid_currency" text,
	"requested_minor" bigint,
	"paid_minor" bigint,
	"fee_minor" bigint,
	CONSTRAINT "attempts_number_unique" UNIQUE("payment_id","number")
);
--> statement-breakpoint
CREATE TABLE "payment_flags" (
	"reference" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"payment_id" uuid,
	"amount_minor" bigint NOT NULL,
	"currency" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"resolved_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "payments" (
	"id" uuid PRIMARY KEY NOT NULL,
	"purpose" text NOT NULL,
	"reference" text NOT NULL,
	"church_id" uuid NOT NULL,
	"person_id" uuid NOT NULL,
	"amount_minor" bigint NOT NULL,
	"platform_share_minor" bigint NOT NULL,
	"refunded_minor" bigint DEFAULT 0 NOT NULL,
	"currency" text NOT NULL,
	"payer_email" text,
	"return_path" text NOT NULL,
	"status" text NOT NULL,
	"reason" text,
	"attempt_number" smallint NOT NULL,
	"lapses_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "payments_reference_unique" UNIQUE("reference"),
	CONSTRAINT "payments_amount" CHECK ("payments"."amount_minor" > 0)
);
--> statement-breakpoint
CREATE TABLE "refunds" (
	"id" uuid PRIMARY KEY NOT NULL,
	"attempt_reference" text NOT NULL,
	"gateway_refund_id" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "refunds_gateway_refund_id_unique" UNIQUE("gateway_refund_id")
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"name" text,
	"phone" text,
	"email" text,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "roll_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"person_id" uuid NOT NULL,
	"member_number" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "roll_entries_member_number_unique" UNIQUE("church_id","member_number")
);
--> statement-breakpoint
CREATE TABLE "regions" (
	"id" uuid PRIMARY KEY NOT NULL,
	"country" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "regions_country_name_unique" UNIQUE("country","name")
);
--> statement-breakpoint
ALTER TABLE "churches" ADD CONSTRAINT "churches_parent_id_churches_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "churches" ADD CONSTRAINT "churches_region_id_regions_id_fk" FOREIGN KEY ("region_id") REFERENCES "public"."regions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gift_lines" ADD CONSTRAINT "gift_lines_gift_id_gifts_id_fk" FOREIGN KEY ("gift_id") REFERENCES "public"."gifts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gift_lines" ADD CONSTRAINT "gift_lines_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_lines" ADD CONSTRAINT "ledger_lines_entry_id_ledger_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."ledger_entries"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_lines" ADD CONSTRAINT "ledger_lines_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_offering_types" ADD CONSTRAINT "church_offering_types_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_offering_types" ADD CONSTRAINT "church_offering_types_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_flags" ADD CONSTRAINT "payment_flags_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_attempt_reference_attempts_reference_fk" FOREIGN KEY ("attempt_reference") REFERENCES "public"."attempts"("reference") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_subject_id_index" ON "audit_entries" USING btree ("subject_id");--> statement-breakpoint
CREATE INDEX "audit_entries_at_index" ON "audit_entries" USING btree ("at");--> statement-breakpoint
CREATE INDEX "churches_parent_id_index" ON "churches" USING btree ("parent_id");--> statement-breakpoint
CREATE INDEX "churches_region_id_index" ON "churches" USING btree ("region_id");--> statement-breakpoint
CREATE INDEX "gifts_church_id_created_at_index" ON "gifts" USING btree ("church_id","created_at");--> statement-breakpoint
CREATE INDEX "gifts_person_id_created_at_index" ON "gifts" USING btree ("person_id","created_at");--> statement-breakpoint
CREATE INDEX "gifts_to_remind" ON "gifts" USING btree ("remind_at") WHERE "gifts"."remind_at" is not null;--> statement-breakpoint
CREATE INDEX "gifts_reminded" ON "gifts" USING btree ("reminded_to","created_at") WHERE "gifts"."reminded_to" is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_subject_id_index" ON "ledger_entries" USING btree ("subject_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_person_id_gift_day_index" ON "ledger_entries" USING btree ("person_id","gift_day");--> statement-breakpoint
CREATE INDEX "ledger_entries_church_id_posted_day_index" ON "ledger_entries" USING btree ("church_id","posted_day");--> statement-breakpoint
CREATE INDEX "ledger_totals_unrolled" ON "ledger_totals" USING btree ("posted_day") WHERE "ledger_totals"."line_count" <> "ledger_totals"."rolled_count";--> statement-breakpoint
CREATE INDEX "messages_due" ON "messages" USING btree ("next_try_at") WHERE "messages"."status" = 'queued';--> statement-breakpoint
CREATE UNIQUE INDEX "attempts_one_paid" ON "attempts" USING btree ("payment_id") WHERE "attempts"."state" = 'paid';--> statement-breakpoint
CREATE INDEX "attempts_watched" ON "attempts" USING btree ("next_check_at") WHERE "attempts"."next_check_at" is not null;--> statement-breakpoint
CREATE INDEX "attempts_phone_sent_at_index" ON "attempts" USING btree ("phone","sent_at");--> statement-breakpoint
CREATE INDEX "attempts_address_key_state_sent_at_index" ON "attempts" USING btree ("address_key","state","sent_at");--> statement-breakpoint
CREATE INDEX "payments_resting" ON "payments" USING btree ("lapses_at") WHERE "payments"."status" = 'awaiting_giver';--> statement-breakpoint
CREATE INDEX "refunds_attempt_reference_index" ON "refunds" USING btree ("attempt_reference");--> statement-breakpoint
CREATE INDEX "roll_entries_person_id_index" ON "roll_entries" USING btree ("person_id");