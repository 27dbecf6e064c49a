CREATE TABLE "accounts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"person_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"search_name" text DEFAULT '' NOT NULL,
	"email" text,
	"email_confirmed" boolean DEFAULT false NOT NULL,
	"phone" text,
	"phone_confirmed" boolean DEFAULT false NOT NULL,
	"password_hash" text,
	"password_changed_at" timestamp (3) with time zone,
	"must_change_password" boolean DEFAULT false NOT NULL,
	"language" text NOT NULL,
	"church_id" uuid,
	"registered_church_name" text,
	"avatar_id" uuid,
	"consent_version" integer,
	"consented_at" timestamp (3) with time zone,
	"notices_by_sms" boolean DEFAULT true NOT NULL,
	"notices_by_email" boolean DEFAULT true NOT NULL,
	"mfa_method" text,
	"mfa_secret" text,
	"mfa_last_step" integer,
	"recovery_code_hashes" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "accounts_person_id_unique" UNIQUE("person_id")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"access_hash" text NOT NULL,
	"access_expires_at" timestamp (3) with time zone NOT NULL,
	"refresh_hash" text NOT NULL,
	"previous_hash" text,
	"salt" text,
	"pair_used_at" timestamp (3) with time zone,
	"keep_signed_in" boolean NOT NULL,
	"browser" text,
	"system" text,
	"address" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"last_seen_at" timestamp (3) with time zone NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "sessions_access_hash_unique" UNIQUE("access_hash"),
	CONSTRAINT "sessions_refresh_hash_unique" UNIQUE("refresh_hash"),
	CONSTRAINT "sessions_previous_hash_unique" UNIQUE("previous_hash")
);
--> statement-breakpoint
CREATE TABLE "application_documents" (
	"upload_id" uuid PRIMARY KEY NOT NULL,
	"application_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "applications" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid,
	"status" text NOT NULL,
	"decline_reason" text,
	"church_id" uuid,
	"name" text,
	"level" text,
	"parent_id" uuid,
	"region_id" uuid,
	"town" text,
	"address" text,
	"phone" text,
	"email" text,
	"logo_id" uuid,
	"time_zone" text NOT NULL,
	"currency" text NOT NULL,
	"payout_account" jsonb,
	"subaccount_asked_at" timestamp (3) with time zone,
	"claimed_until" timestamp (3) with time zone,
	"submitted_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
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
CREATE TABLE "access_logs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"route" text NOT NULL,
	"comment" text NOT NULL,
	"address" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"token_hash" text NOT NULL,
	"ends_with" text NOT NULL,
	"scopes" text[] NOT NULL,
	"church_id" uuid,
	"account_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"expires_on" date,
	"last_used_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "api_keys_token_hash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "challenges" (
	"id" uuid PRIMARY KEY NOT NULL,
	"purpose" text NOT NULL,
	"account_id" uuid,
	"session_id" uuid,
	"token_hash" text NOT NULL,
	"link_hash" text,
	"code_hash" text,
	"code_expires_at" timestamp (3) with time zone,
	"tries" smallint DEFAULT 0 NOT NULL,
	"channel" text,
	"recipient" text,
	"data" jsonb NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "challenges_token_hash_unique" UNIQUE("token_hash"),
	CONSTRAINT "challenges_link_hash_unique" UNIQUE("link_hash")
);
--> statement-breakpoint
CREATE TABLE "bank_lists" (
	"currency" text PRIMARY KEY NOT NULL,
	"banks" jsonb NOT NULL,
	"fetched_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "broadcast_recipients" (
	"id" uuid PRIMARY KEY NOT NULL,
	"broadcast_id" uuid NOT NULL,
	"person_id" uuid,
	"phone" text,
	"status" text NOT NULL,
	"token" text,
	"provider_id" text,
	"sent_at" timestamp (3) with time zone,
	"check_at" timestamp (3) with time zone,
	CONSTRAINT "broadcast_recipients_once" UNIQUE("phone","broadcast_id")
);
--> statement-breakpoint
CREATE TABLE "broadcasts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"message" text NOT NULL,
	"encoding" text NOT NULL,
	"pages" smallint NOT NULL,
	"audience" jsonb NOT NULL,
	"audience_name" text NOT NULL,
	"status" text NOT NULL,
	"counts" jsonb NOT NULL,
	"recipients" integer NOT NULL,
	"without_number" integer NOT NULL,
	"held_by" text,
	"last_problem" text,
	"holds" integer DEFAULT 0 NOT NULL,
	"next_try_at" timestamp (3) with time zone NOT NULL,
	"sent_by" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sms_opt_outs" (
	"phone" text PRIMARY KEY NOT NULL,
	"person_id" uuid,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "payout_changes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"status" text NOT NULL,
	"account" jsonb NOT NULL,
	"decline_reason" text,
	"requested_by" uuid NOT NULL,
	"requested_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "payout_changes_church_id_unique" UNIQUE("church_id")
);
--> statement-breakpoint
CREATE TABLE "church_run_items" (
	"id" uuid PRIMARY KEY NOT NULL,
	"run_id" uuid NOT NULL,
	"subject_id" uuid NOT NULL,
	"name" text NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"tries" integer DEFAULT 0 NOT NULL,
	"held_until" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "church_runs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"action" text NOT NULL,
	"account_id" uuid NOT NULL,
	"address" text NOT NULL,
	"language" text NOT NULL,
	"paused_until" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "church_setups" (
	"church_id" uuid PRIMARY KEY NOT NULL,
	"bank" text,
	"account_number" text,
	"admin_name" text,
	"admin_email" text,
	"admin_phone" text,
	"subaccount_asked_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "churches" (
	"id" uuid PRIMARY KEY NOT NULL,
	"parent_id" uuid,
	"level" text NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"region_id" uuid,
	"name" text NOT NULL,
	"code" text NOT NULL,
	"number" integer DEFAULT 0 NOT NULL,
	"town" text,
	"address" text,
	"phone" text,
	"email" text,
	"founded_on" date,
	"logo_id" uuid,
	"search_text" text NOT NULL,
	"status" text NOT NULL,
	"currency" text NOT NULL,
	"time_zone" text NOT NULL,
	"subaccount_code" text,
	"subaccount_id" text,
	"subaccount_verified" boolean,
	"payout_account" jsonb,
	"payout_change_id" uuid,
	"wallet" jsonb,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "churches_code_unique" UNIQUE("code"),
	CONSTRAINT "churches_number_unique" UNIQUE("number")
);
--> statement-breakpoint
CREATE TABLE "content_items" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"texts" jsonb NOT NULL,
	"picture_id" uuid,
	"position" integer NOT NULL,
	"published" boolean NOT NULL,
	"published_at" timestamp (3) with time zone,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cash_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"terms" text NOT NULL,
	"church_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"day" date NOT NULL,
	"posted_day" date NOT NULL,
	"amount_minor" bigint NOT NULL,
	"detail" text NOT NULL,
	"reference" text,
	"paid_to" text,
	"approved_by" text,
	"recorded_by" uuid NOT NULL,
	"reversed_by" uuid,
	"reversal_reason" text,
	CONSTRAINT "cash_entries_amount" CHECK ("cash_entries"."amount_minor" > 0)
);
--> statement-breakpoint
CREATE TABLE "count_pins" (
	"account_id" uuid PRIMARY KEY NOT NULL,
	"pin_hash" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "count_settings" (
	"church_id" uuid PRIMARY KEY NOT NULL,
	"receipts_by_sms" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "count_wallet_ids" (
	"church_id" uuid NOT NULL,
	"wallet_id" text NOT NULL,
	"count_id" uuid NOT NULL,
	CONSTRAINT "count_wallet_ids_wallet_id_church_id_pk" PRIMARY KEY("wallet_id","church_id")
);
--> statement-breakpoint
CREATE TABLE "counts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"status" text NOT NULL,
	"day" date NOT NULL,
	"posted_day" date,
	"service" text NOT NULL,
	"currency" text NOT NULL,
	"cash" jsonb NOT NULL,
	"lines" jsonb NOT NULL,
	"gift_ids" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"difference_reason" text NOT NULL,
	"replaces_id" uuid,
	"totals" jsonb NOT NULL,
	"version" text NOT NULL,
	"edit_id" uuid,
	"edit_revision" integer DEFAULT 0 NOT NULL,
	"first_by" uuid,
	"first_at" timestamp (3) with time zone,
	"ever_signed" boolean DEFAULT false NOT NULL,
	"second_by" uuid,
	"second_at" timestamp (3) with time zone,
	"by_pin" boolean DEFAULT false NOT NULL,
	"pin_refused" text,
	"reversed_by" uuid,
	"reversed_at" timestamp (3) with time zone,
	"reversal_reason" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "counts_two_signers" CHECK ("counts"."status" not in ('confirmed', 'reversed') or coalesce("counts"."first_by" <> "counts"."second_by", false))
);
--> statement-breakpoint
CREATE TABLE "deposit_parts" (
	"entry_id" uuid NOT NULL,
	"count_id" uuid NOT NULL,
	"amount_minor" bigint NOT NULL,
	CONSTRAINT "deposit_parts_entry_id_count_id_pk" PRIMARY KEY("entry_id","count_id")
);
--> statement-breakpoint
CREATE TABLE "attendees" (
	"id" uuid PRIMARY KEY NOT NULL,
	"booking_id" uuid NOT NULL,
	"event_id" uuid NOT NULL,
	"position" smallint NOT NULL,
	"name" text NOT NULL,
	"sex" text NOT NULL,
	"phone" text,
	"answers" jsonb NOT NULL,
	"kind" jsonb,
	"price_minor" bigint NOT NULL,
	"status" text NOT NULL,
	"ticket_code" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "attendees_ticketCode_unique" UNIQUE("ticket_code")
);
--> statement-breakpoint
CREATE TABLE "bookings" (
	"id" uuid PRIMARY KEY NOT NULL,
	"request_id" uuid NOT NULL,
	"terms" text NOT NULL,
	"reference" text NOT NULL,
	"event_id" uuid NOT NULL,
	"account_id" uuid NOT NULL,
	"person_id" uuid NOT NULL,
	"status" text NOT NULL,
	"hold_until" timestamp (3) with time zone,
	"total_minor" bigint NOT NULL,
	"paid_minor" bigint DEFAULT 0 NOT NULL,
	"refund_due_minor" bigint DEFAULT 0 NOT NULL,
	"refund_rule" jsonb NOT NULL,
	"told_revision" integer NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "bookings_requestId_unique" UNIQUE("request_id"),
	CONSTRAINT "bookings_reference_unique" UNIQUE("reference"),
	CONSTRAINT "bookings_refund" CHECK ("bookings"."refund_due_minor" between 0 and "bookings"."paid_minor")
);
--> statement-breakpoint
CREATE TABLE "event_activities" (
	"id" uuid PRIMARY KEY NOT NULL,
	"event_id" uuid NOT NULL,
	"terms" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_beds" (
	"event_id" uuid NOT NULL,
	"room_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"attendee_id" uuid,
	CONSTRAINT "event_beds_event_id_room_id_number_pk" PRIMARY KEY("event_id","room_id","number"),
	CONSTRAINT "event_beds_attendeeId_unique" UNIQUE("attendee_id")
);
--> statement-breakpoint
CREATE TABLE "event_blocks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"center_id" uuid NOT NULL,
	"name" text NOT NULL,
	"sort_key" text NOT NULL,
	"sex" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_centers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"address" text NOT NULL,
	"phone" text NOT NULL,
	"currency" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_fields" (
	"id" uuid PRIMARY KEY NOT NULL,
	"event_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"terms" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"event_id" uuid NOT NULL,
	"text" text NOT NULL,
	"notified" integer NOT NULL,
	"sent_by" uuid NOT NULL,
	"sent_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "event_rooms" (
	"id" uuid PRIMARY KEY NOT NULL,
	"block_id" uuid NOT NULL,
	"name" text NOT NULL,
	"sort_key" text NOT NULL,
	"type" text NOT NULL,
	"beds" integer NOT NULL,
	"price_minor" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"picture_id" uuid,
	"place" text NOT NULL,
	"center_id" uuid,
	"start_day" date NOT NULL,
	"end_day" date NOT NULL,
	"opens_day" date,
	"closes_day" date,
	"capacity" integer,
	"fee_minor" bigint NOT NULL,
	"church_id" uuid NOT NULL,
	"currency" text NOT NULL,
	"time_zone" text NOT NULL,
	"audience_id" uuid,
	"refund_percent" smallint NOT NULL,
	"refund_until" date,
	"status" text NOT NULL,
	"cancel_reason" text,
	"revision" integer DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "events_days" CHECK ("events"."start_day" <= "events"."end_day")
);
--> statement-breakpoint
CREATE TABLE "ticket_scans" (
	"id" uuid PRIMARY KEY NOT NULL,
	"attendee_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"scanned_by" uuid NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "ticket_scans_number_unique" UNIQUE("attendee_id","number")
);
--> statement-breakpoint
CREATE TABLE "barred_gifts" (
	"device_gift_id" uuid PRIMARY KEY NOT NULL,
	"id" uuid NOT NULL,
	"reference" text NOT NULL,
	"tie" bigint NOT NULL,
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
	"tie" bigint,
	"awaits_device" boolean DEFAULT false NOT NULL,
	"reference" text NOT NULL,
	"account_id" uuid,
	"person_id" uuid NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"gift_day" date NOT NULL,
	"posted_day" date NOT NULL,
	"status" text NOT NULL,
	"currency" text NOT NULL,
	"giving_minor" bigint NOT NULL,
	"covered_fee_minor" bigint NOT NULL,
	"method" text NOT NULL,
	"channel" text,
	"plan_id" uuid,
	"sheet_id" uuid,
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
	"changed_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "gifts_device_gift_id_unique" UNIQUE("device_gift_id"),
	CONSTRAINT "gifts_reference_unique" UNIQUE("reference")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"church_id" uuid,
	"name" text NOT NULL,
	"status" text NOT NULL,
	"content" "bytea",
	"preview" jsonb,
	"choices" jsonb NOT NULL,
	"row_count" integer NOT NULL,
	"checked_count" integer DEFAULT 0 NOT NULL,
	"counts" jsonb NOT NULL,
	"account_id" uuid NOT NULL,
	"address" text NOT NULL,
	"language" text NOT NULL,
	"held_until" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"name" text PRIMARY KEY NOT NULL,
	"value" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger_closings" (
	"church_id" uuid PRIMARY KEY NOT NULL,
	"closed_through" date NOT NULL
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
CREATE TABLE "ledger_giver_marks" (
	"period" text NOT NULL,
	"period_start" date NOT NULL,
	"church_id" uuid NOT NULL,
	"currency" text NOT NULL,
	"person_id" uuid NOT NULL,
	CONSTRAINT "ledger_giver_marks_key" PRIMARY KEY("period","period_start","church_id","currency","person_id")
);
--> statement-breakpoint
CREATE TABLE "ledger_givers" (
	"church_id" uuid NOT NULL,
	"period" text NOT NULL,
	"posted_day" date NOT NULL,
	"currency" text NOT NULL,
	"giver_count" integer NOT NULL,
	CONSTRAINT "ledger_givers_key" PRIMARY KEY("church_id","period","posted_day","currency")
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
	"parent_id" uuid,
	"hq_id" uuid,
	"posted_day" date NOT NULL,
	"currency" text NOT NULL,
	"kind" text NOT NULL,
	"account" text NOT NULL,
	"offering_type_id" uuid,
	"method" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"entry_count" integer DEFAULT 0 NOT NULL,
	"line_count" integer NOT NULL,
	CONSTRAINT "ledger_rollups_key" UNIQUE NULLS NOT DISTINCT("church_id","posted_day","currency","kind","account","offering_type_id","method","parent_id","hq_id")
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
	"entry_count" integer DEFAULT 0 NOT NULL,
	"rolled_entries" integer DEFAULT 0 NOT NULL,
	"rolled_minor" bigint DEFAULT 0 NOT NULL,
	"rolled_count" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "ledger_totals_key" UNIQUE NULLS NOT DISTINCT("church_id","posted_day","currency","kind","account","offering_type_id","method","district_id","area_id","hq_id","slot")
);
--> statement-breakpoint
CREATE TABLE "ledger_uncounted" (
	"entry_id" uuid PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "budgets" (
	"key" text PRIMARY KEY NOT NULL,
	"used" integer NOT NULL,
	"window_ends_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "edited_wordings" (
	"language" text NOT NULL,
	"key" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "edited_wordings_language_key_pk" PRIMARY KEY("language","key")
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"purpose" text NOT NULL,
	"channel" text NOT NULL,
	"recipient" text NOT NULL,
	"audience" text DEFAULT 'guests' NOT NULL,
	"secret_until" timestamp (3) with time zone,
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
CREATE TABLE "notifications" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"values" jsonb NOT NULL,
	"link" text,
	"read" boolean DEFAULT false NOT NULL,
	"push_at" timestamp (3) with time zone,
	"must_reach" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "push_subscriptions" (
	"session_id" uuid PRIMARY KEY NOT NULL,
	"endpoint" text NOT NULL,
	"keys" jsonb NOT NULL,
	CONSTRAINT "push_subscriptions_endpoint_unique" UNIQUE("endpoint")
);
--> statement-breakpoint
CREATE TABLE "church_offering_types" (
	"church_id" uuid NOT NULL,
	"offering_type_id" uuid NOT NULL,
	"and_under" boolean DEFAULT false NOT NULL,
	CONSTRAINT "church_offering_types_church_id_offering_type_id_pk" PRIMARY KEY("church_id","offering_type_id")
);
--> statement-breakpoint
CREATE TABLE "offering_types" (
	"id" uuid PRIMARY KEY NOT NULL,
	"names" jsonb NOT NULL,
	"position" integer NOT NULL,
	"every_church" boolean NOT NULL,
	"owner_id" uuid,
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
	"saved_card_id" uuid,
	"keep_for" uuid,
	"by_owner" boolean DEFAULT false NOT NULL,
	"unattended_until" timestamp (3) with time zone,
	"dialled" boolean DEFAULT false NOT NULL,
	"attended" boolean DEFAULT true NOT NULL,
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
	"settlement_id" uuid,
	CONSTRAINT "attempts_number_unique" UNIQUE("payment_id","number")
);
--> statement-breakpoint
CREATE TABLE "disputes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"gateway_dispute_id" text NOT NULL,
	"payment_id" uuid NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"status" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"category" text,
	"due_at" timestamp (3) with time zone,
	"opened_at" timestamp (3) with time zone NOT NULL,
	"resolved_at" timestamp (3) with time zone,
	"next_check_at" timestamp (3) with time zone,
	CONSTRAINT "disputes_gateway_dispute_id_unique" UNIQUE("gateway_dispute_id")
);
--> statement-breakpoint
CREATE TABLE "payment_flags" (
	"id" uuid NOT NULL,
	"reference" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"payment_id" uuid,
	"amount_minor" bigint NOT NULL,
	"currency" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"resolved_at" timestamp (3) with time zone,
	"resolution" text,
	"note" text,
	"resolved_by" uuid,
	CONSTRAINT "payment_flags_id_unique" UNIQUE("id")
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
	"payment_id" uuid NOT NULL,
	"attempt_reference" text NOT NULL,
	"gateway_refund_id" text,
	"gateway_dispute_id" text,
	"amount_minor" bigint NOT NULL,
	"deducted_minor" bigint DEFAULT 0 NOT NULL,
	"status" text NOT NULL,
	"origin" text NOT NULL,
	"reason" text,
	"requested_by" uuid,
	"failure" text,
	"gateway_text" text,
	"sent_at" timestamp (3) with time zone,
	"next_check_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "refunds_gateway_refund_id_unique" UNIQUE("gateway_refund_id"),
	CONSTRAINT "refunds_gateway_dispute_id_unique" UNIQUE("gateway_dispute_id"),
	CONSTRAINT "refunds_amounts" CHECK ("refunds"."amount_minor" > 0 and "refunds"."deducted_minor" between 0 and "refunds"."amount_minor")
);
--> statement-breakpoint
CREATE TABLE "group_members" (
	"group_id" uuid NOT NULL,
	"person_id" uuid NOT NULL,
	"added_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "group_members_group_id_person_id_pk" PRIMARY KEY("group_id","person_id")
);
--> statement-breakpoint
CREATE TABLE "groups" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"church_id" uuid,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "merged_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"entry_id" uuid NOT NULL,
	"church_id" uuid NOT NULL,
	"name" text NOT NULL,
	"member_number" text,
	"phone" text,
	"email" text,
	"sex" text,
	"born_on" text,
	"household" text,
	"merged_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"name" text,
	"search_name" text DEFAULT '' NOT NULL,
	"phone" text,
	"email" text,
	"merged_into_id" uuid,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "roll_entries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"person_id" uuid NOT NULL,
	"name" text NOT NULL,
	"member_number" text,
	"phone" text,
	"email" text,
	"sex" text,
	"born_on" text,
	"household" text,
	"search_name" text NOT NULL,
	"household_key" text,
	"transferred_to_id" uuid,
	"transferred_at" timestamp (3) with time zone,
	"before_transfer" jsonb,
	"status" text DEFAULT 'active' NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "roll_entries_member_number_unique" UNIQUE("church_id","member_number"),
	CONSTRAINT "roll_entries_person_unique" UNIQUE("person_id","church_id")
);
--> statement-breakpoint
CREATE TABLE "account_roles" (
	"account_id" uuid NOT NULL,
	"role_key" text NOT NULL,
	"church_id" uuid,
	CONSTRAINT "account_roles_key" UNIQUE NULLS NOT DISTINCT("account_id","role_key","church_id")
);
--> statement-breakpoint
CREATE TABLE "policies" (
	"key" text PRIMARY KEY NOT NULL,
	"name" text,
	"description" text
);
--> statement-breakpoint
CREATE TABLE "policy_grants" (
	"policy_key" text NOT NULL,
	"grant" text NOT NULL,
	CONSTRAINT "policy_grants_policy_key_grant_pk" PRIMARY KEY("policy_key","grant")
);
--> statement-breakpoint
CREATE TABLE "resource_actions" (
	"grant" text PRIMARY KEY NOT NULL,
	"resource" text NOT NULL,
	"action" text NOT NULL,
	"label" text
);
--> statement-breakpoint
CREATE TABLE "resources" (
	"name" text PRIMARY KEY NOT NULL,
	"label" text
);
--> statement-breakpoint
CREATE TABLE "role_grants" (
	"role_key" text NOT NULL,
	"grant" text NOT NULL,
	CONSTRAINT "role_grants_role_key_grant_pk" PRIMARY KEY("role_key","grant")
);
--> statement-breakpoint
CREATE TABLE "role_policies" (
	"role_key" text NOT NULL,
	"policy_key" text NOT NULL,
	CONSTRAINT "role_policies_role_key_policy_key_pk" PRIMARY KEY("role_key","policy_key")
);
--> statement-breakpoint
CREATE TABLE "roles" (
	"key" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"flags" text[] NOT NULL,
	"name" text,
	"description" text
);
--> statement-breakpoint
CREATE TABLE "special_rules" (
	"account_id" uuid NOT NULL,
	"effect" text NOT NULL,
	"resource" text NOT NULL,
	"actions" text[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "regions" (
	"id" uuid PRIMARY KEY NOT NULL,
	"country" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "regions_country_name_unique" UNIQUE("country","name")
);
--> statement-breakpoint
CREATE TABLE "ledger_checks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"night" date,
	"at" timestamp (3) with time zone,
	"checked" text[] DEFAULT '{}' NOT NULL,
	"broken" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"failures" smallint DEFAULT 0 NOT NULL,
	"retry_at" timestamp (3) with time zone,
	CONSTRAINT "ledger_checks_night_unique" UNIQUE("night")
);
--> statement-breakpoint
CREATE TABLE "server_errors" (
	"id" uuid PRIMARY KEY NOT NULL,
	"hour" timestamp (3) with time zone NOT NULL,
	"source" text NOT NULL,
	"detail" text NOT NULL,
	"times" integer NOT NULL,
	"request_ids" text[] DEFAULT '{}' NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "server_errors_once" UNIQUE("hour","source","detail")
);
--> statement-breakpoint
CREATE TABLE "plan_lines" (
	"plan_id" uuid NOT NULL,
	"position" smallint NOT NULL,
	"offering_type_id" uuid NOT NULL,
	"amount_minor" bigint NOT NULL,
	CONSTRAINT "plan_lines_plan_id_position_pk" PRIMARY KEY("plan_id","position")
);
--> statement-breakpoint
CREATE TABLE "plan_periods" (
	"plan_id" uuid NOT NULL,
	"day" date NOT NULL,
	"outcome" text NOT NULL,
	"gift_id" uuid,
	"stopped" boolean DEFAULT false NOT NULL,
	"failed_attempt" smallint DEFAULT 0 NOT NULL,
	"retry_at" timestamp (3) with time zone,
	"look_at" timestamp (3) with time zone,
	CONSTRAINT "plan_periods_plan_id_day_pk" PRIMARY KEY("plan_id","day"),
	CONSTRAINT "plan_periods_gift_id_unique" UNIQUE("gift_id")
);
--> statement-breakpoint
CREATE TABLE "plans" (
	"id" uuid PRIMARY KEY NOT NULL,
	"terms" text,
	"revision" integer DEFAULT 1 NOT NULL,
	"account_id" uuid NOT NULL,
	"church_id" uuid NOT NULL,
	"status" text NOT NULL,
	"problem" text,
	"currency" text NOT NULL,
	"giving_minor" bigint NOT NULL,
	"cover_fee" boolean NOT NULL,
	"total_minor" bigint NOT NULL,
	"note" text,
	"anonymous" boolean NOT NULL,
	"method" text NOT NULL,
	"saved_card_id" uuid,
	"phone" text,
	"network" text,
	"frequency" text NOT NULL,
	"start_day" date NOT NULL,
	"end_day" date,
	"time" text NOT NULL,
	"first_gift_id" uuid,
	"next_day" date,
	"reminded_for" date,
	"wake_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "paper_weeks" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"sunday" date NOT NULL,
	"terms" text NOT NULL,
	"total_minor" bigint NOT NULL,
	"entered_by" uuid NOT NULL,
	"entered_at" timestamp (3) with time zone NOT NULL,
	"reversal_reason" text
);
--> statement-breakpoint
CREATE TABLE "remittances" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"receiver_id" uuid NOT NULL,
	"currency" text NOT NULL,
	"amount_minor" bigint NOT NULL,
	"day" date NOT NULL,
	"method" text NOT NULL,
	"paid_from" text NOT NULL,
	"reference" text,
	"status" text NOT NULL,
	"recorded_by" uuid NOT NULL,
	"recorded_at" timestamp (3) with time zone NOT NULL,
	"decided_by" uuid,
	"decided_at" timestamp (3) with time zone,
	"reason" text,
	CONSTRAINT "remittances_positive" CHECK ("remittances"."amount_minor" > 0)
);
--> statement-breakpoint
CREATE TABLE "return_lines" (
	"return_id" uuid NOT NULL,
	"month" text NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid NOT NULL,
	"area_id" uuid NOT NULL,
	"hq_id" uuid NOT NULL,
	"currency" text NOT NULL,
	"offering_type_id" uuid,
	"cash_minor" bigint NOT NULL,
	"online_minor" bigint NOT NULL,
	"paper_minor" bigint NOT NULL,
	"fees_minor" bigint NOT NULL,
	"assembly_minor" bigint NOT NULL,
	"district_minor" bigint NOT NULL,
	"area_minor" bigint NOT NULL,
	"hq_minor" bigint NOT NULL,
	CONSTRAINT "return_lines_key" UNIQUE NULLS NOT DISTINCT("return_id","district_id","area_id","offering_type_id"),
	CONSTRAINT "return_lines_shared_whole" CHECK ("return_lines"."cash_minor" + "return_lines"."online_minor" + "return_lines"."paper_minor" - "return_lines"."fees_minor" = "return_lines"."assembly_minor" + "return_lines"."district_minor" + "return_lines"."area_minor" + "return_lines"."hq_minor")
);
--> statement-breakpoint
CREATE TABLE "return_reminders" (
	"month" text NOT NULL,
	"church_id" uuid NOT NULL,
	"asked_at" timestamp (3) with time zone NOT NULL,
	"waiting" boolean NOT NULL,
	CONSTRAINT "return_reminders_month_church_id_pk" PRIMARY KEY("month","church_id")
);
--> statement-breakpoint
CREATE TABLE "returns" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"hq_id" uuid NOT NULL,
	"month" text NOT NULL,
	"from_day" date NOT NULL,
	"to_day" date NOT NULL,
	"rule_id" uuid,
	"status" text NOT NULL,
	"signed_by" uuid NOT NULL,
	"signed_at" timestamp (3) with time zone NOT NULL,
	"sent_back_by" uuid,
	"sent_back_at" timestamp (3) with time zone,
	"sent_back_reason" text,
	CONSTRAINT "returns_churchId_month_unique" UNIQUE("church_id","month")
);
--> statement-breakpoint
CREATE TABLE "share_accounts" (
	"church_id" uuid NOT NULL,
	"receiver_id" uuid NOT NULL,
	"currency" text NOT NULL,
	"opening_minor" bigint DEFAULT 0 NOT NULL,
	"shares_minor" bigint DEFAULT 0 NOT NULL,
	"paid_minor" bigint DEFAULT 0 NOT NULL,
	"pending_minor" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "share_accounts_church_id_receiver_id_currency_pk" PRIMARY KEY("church_id","receiver_id","currency")
);
--> statement-breakpoint
CREATE TABLE "share_rules" (
	"id" uuid PRIMARY KEY NOT NULL,
	"hq_id" uuid NOT NULL,
	"from_month" text NOT NULL,
	"to_month" text,
	"closing" text NOT NULL,
	"fee_basis" text NOT NULL,
	"default_shares" jsonb NOT NULL,
	"type_shares" jsonb NOT NULL,
	"note" text
);
--> statement-breakpoint
CREATE TABLE "dismissed_accounts" (
	"church_id" uuid NOT NULL,
	"account_id" uuid NOT NULL,
	CONSTRAINT "dismissed_accounts_church_id_account_id_pk" PRIMARY KEY("church_id","account_id")
);
--> statement-breakpoint
CREATE TABLE "distinct_entries" (
	"one_id" uuid NOT NULL,
	"other_id" uuid NOT NULL,
	CONSTRAINT "distinct_entries_one_id_other_id_pk" PRIMARY KEY("one_id","other_id")
);
--> statement-breakpoint
CREATE TABLE "saved_methods" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"identity" text,
	"card" jsonb,
	"wallet" jsonb,
	"label" text,
	"saved_at" timestamp (3) with time zone NOT NULL,
	"removed_at" timestamp (3) with time zone,
	CONSTRAINT "saved_methods_identity" UNIQUE("account_id","identity")
);
--> statement-breakpoint
CREATE TABLE "refund_deductions" (
	"settlement_id" uuid NOT NULL,
	"refund_id" uuid NOT NULL,
	"amount_minor" bigint NOT NULL,
	CONSTRAINT "refund_deductions_settlement_id_refund_id_pk" PRIMARY KEY("settlement_id","refund_id")
);
--> statement-breakpoint
CREATE TABLE "settlement_polls" (
	"church_id" uuid PRIMARY KEY NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settlements" (
	"id" uuid PRIMARY KEY NOT NULL,
	"gateway_settlement_id" text NOT NULL,
	"church_id" uuid NOT NULL,
	"district_id" uuid,
	"area_id" uuid,
	"hq_id" uuid,
	"status" text NOT NULL,
	"day" date NOT NULL,
	"currency" text NOT NULL,
	"net_minor" bigint NOT NULL,
	"deducted_minor" bigint NOT NULL,
	"gift_count" integer NOT NULL,
	"gross_minor" bigint NOT NULL,
	"fees_minor" bigint NOT NULL,
	"refunds_minor" bigint DEFAULT 0 NOT NULL,
	"unmatched" jsonb NOT NULL,
	"unmatched_minor" bigint NOT NULL,
	"posted_at" timestamp (3) with time zone,
	"watched" boolean NOT NULL,
	"review_note" text,
	"reviewed_at" timestamp (3) with time zone,
	"reviewed_flags" jsonb DEFAULT '[]'::jsonb NOT NULL,
	CONSTRAINT "settlements_gateway_settlement_id_unique" UNIQUE("gateway_settlement_id")
);
--> statement-breakpoint
CREATE TABLE "statement_files" (
	"run_id" uuid NOT NULL,
	"part" integer NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "statement_files_run_id_part_pk" PRIMARY KEY("run_id","part")
);
--> statement-breakpoint
CREATE TABLE "statement_items" (
	"id" uuid PRIMARY KEY NOT NULL,
	"run_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"name" text NOT NULL,
	"entry_ids" jsonb NOT NULL,
	"email" text,
	"language" text,
	"token_hash" text,
	"total_minor" bigint NOT NULL,
	"done" boolean NOT NULL,
	CONSTRAINT "statement_items_token_hash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "statement_runs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"church_id" uuid NOT NULL,
	"through" jsonb,
	"from_day" date NOT NULL,
	"to_day" date NOT NULL,
	"unit" text NOT NULL,
	"delivery" text NOT NULL,
	"itemised" boolean NOT NULL,
	"two_sided" boolean NOT NULL,
	"language" text NOT NULL,
	"currency" text NOT NULL,
	"status" text NOT NULL,
	"drawn_count" integer DEFAULT 0 NOT NULL,
	"account_id" uuid NOT NULL,
	"held_until" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ticket_attachments" (
	"upload_id" uuid PRIMARY KEY NOT NULL,
	"message_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ticket_messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"ticket_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"author_id" uuid NOT NULL,
	"from_support" boolean NOT NULL,
	"message" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tickets" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"subject" text NOT NULL,
	"status" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "uploads" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"type" text NOT NULL,
	"byte_count" integer NOT NULL,
	"content" "bytea" NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ussd_codes" (
	"attempt_reference" text PRIMARY KEY NOT NULL,
	"code" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ussd_diallers" (
	"key" text PRIMARY KEY NOT NULL,
	"language" text NOT NULL,
	"last_gift_id" uuid,
	"used_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ussd_sessions" (
	"key" text PRIMARY KEY NOT NULL,
	"step" jsonb NOT NULL,
	"language" text NOT NULL,
	"entry_digest" text NOT NULL,
	"screen" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_avatar_id_uploads_id_fk" FOREIGN KEY ("avatar_id") REFERENCES "public"."uploads"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "application_documents" ADD CONSTRAINT "application_documents_upload_id_uploads_id_fk" FOREIGN KEY ("upload_id") REFERENCES "public"."uploads"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "application_documents" ADD CONSTRAINT "application_documents_application_id_applications_id_fk" FOREIGN KEY ("application_id") REFERENCES "public"."applications"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_parent_id_churches_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_region_id_regions_id_fk" FOREIGN KEY ("region_id") REFERENCES "public"."regions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "applications" ADD CONSTRAINT "applications_logo_id_uploads_id_fk" FOREIGN KEY ("logo_id") REFERENCES "public"."uploads"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_logs" ADD CONSTRAINT "access_logs_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."sessions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD CONSTRAINT "broadcast_recipients_broadcast_id_broadcasts_id_fk" FOREIGN KEY ("broadcast_id") REFERENCES "public"."broadcasts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD CONSTRAINT "broadcast_recipients_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "broadcasts" ADD CONSTRAINT "broadcasts_sent_by_people_id_fk" FOREIGN KEY ("sent_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sms_opt_outs" ADD CONSTRAINT "sms_opt_outs_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payout_changes" ADD CONSTRAINT "payout_changes_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payout_changes" ADD CONSTRAINT "payout_changes_requested_by_people_id_fk" FOREIGN KEY ("requested_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_run_items" ADD CONSTRAINT "church_run_items_run_id_church_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."church_runs"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_setups" ADD CONSTRAINT "church_setups_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "churches" ADD CONSTRAINT "churches_parent_id_churches_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "churches" ADD CONSTRAINT "churches_region_id_regions_id_fk" FOREIGN KEY ("region_id") REFERENCES "public"."regions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "churches" ADD CONSTRAINT "churches_logo_id_uploads_id_fk" FOREIGN KEY ("logo_id") REFERENCES "public"."uploads"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "content_items" ADD CONSTRAINT "content_items_picture_id_uploads_id_fk" FOREIGN KEY ("picture_id") REFERENCES "public"."uploads"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cash_entries" ADD CONSTRAINT "cash_entries_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cash_entries" ADD CONSTRAINT "cash_entries_recorded_by_accounts_id_fk" FOREIGN KEY ("recorded_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cash_entries" ADD CONSTRAINT "cash_entries_reversed_by_accounts_id_fk" FOREIGN KEY ("reversed_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "count_pins" ADD CONSTRAINT "count_pins_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "count_settings" ADD CONSTRAINT "count_settings_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "count_wallet_ids" ADD CONSTRAINT "count_wallet_ids_count_id_counts_id_fk" FOREIGN KEY ("count_id") REFERENCES "public"."counts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "counts" ADD CONSTRAINT "counts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "counts" ADD CONSTRAINT "counts_first_by_accounts_id_fk" FOREIGN KEY ("first_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "counts" ADD CONSTRAINT "counts_second_by_accounts_id_fk" FOREIGN KEY ("second_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "counts" ADD CONSTRAINT "counts_reversed_by_accounts_id_fk" FOREIGN KEY ("reversed_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deposit_parts" ADD CONSTRAINT "deposit_parts_entry_id_cash_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."cash_entries"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deposit_parts" ADD CONSTRAINT "deposit_parts_count_id_counts_id_fk" FOREIGN KEY ("count_id") REFERENCES "public"."counts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attendees" ADD CONSTRAINT "attendees_booking_id_bookings_id_fk" FOREIGN KEY ("booking_id") REFERENCES "public"."bookings"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_event_id_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_activities" ADD CONSTRAINT "event_activities_event_id_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_beds" ADD CONSTRAINT "event_beds_event_id_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_beds" ADD CONSTRAINT "event_beds_room_id_event_rooms_id_fk" FOREIGN KEY ("room_id") REFERENCES "public"."event_rooms"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_beds" ADD CONSTRAINT "event_beds_attendee_id_attendees_id_fk" FOREIGN KEY ("attendee_id") REFERENCES "public"."attendees"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_blocks" ADD CONSTRAINT "event_blocks_center_id_event_centers_id_fk" FOREIGN KEY ("center_id") REFERENCES "public"."event_centers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_fields" ADD CONSTRAINT "event_fields_event_id_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_messages" ADD CONSTRAINT "event_messages_event_id_events_id_fk" FOREIGN KEY ("event_id") REFERENCES "public"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_messages" ADD CONSTRAINT "event_messages_sent_by_people_id_fk" FOREIGN KEY ("sent_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "event_rooms" ADD CONSTRAINT "event_rooms_block_id_event_blocks_id_fk" FOREIGN KEY ("block_id") REFERENCES "public"."event_blocks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_picture_id_uploads_id_fk" FOREIGN KEY ("picture_id") REFERENCES "public"."uploads"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_center_id_event_centers_id_fk" FOREIGN KEY ("center_id") REFERENCES "public"."event_centers"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_audience_id_churches_id_fk" FOREIGN KEY ("audience_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_scans" ADD CONSTRAINT "ticket_scans_attendee_id_attendees_id_fk" FOREIGN KEY ("attendee_id") REFERENCES "public"."attendees"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_scans" ADD CONSTRAINT "ticket_scans_scanned_by_people_id_fk" FOREIGN KEY ("scanned_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gift_lines" ADD CONSTRAINT "gift_lines_gift_id_gifts_id_fk" FOREIGN KEY ("gift_id") REFERENCES "public"."gifts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gift_lines" ADD CONSTRAINT "gift_lines_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gifts" ADD CONSTRAINT "gifts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_closings" ADD CONSTRAINT "ledger_closings_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_lines" ADD CONSTRAINT "ledger_lines_entry_id_ledger_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."ledger_entries"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_lines" ADD CONSTRAINT "ledger_lines_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_session_id_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "public"."sessions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_offering_types" ADD CONSTRAINT "church_offering_types_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "church_offering_types" ADD CONSTRAINT "church_offering_types_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "offering_types" ADD CONSTRAINT "offering_types_owner_id_churches_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_saved_card_id_saved_methods_id_fk" FOREIGN KEY ("saved_card_id") REFERENCES "public"."saved_methods"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "disputes" ADD CONSTRAINT "disputes_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "disputes" ADD CONSTRAINT "disputes_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_flags" ADD CONSTRAINT "payment_flags_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_flags" ADD CONSTRAINT "payment_flags_resolved_by_people_id_fk" FOREIGN KEY ("resolved_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_payment_id_payments_id_fk" FOREIGN KEY ("payment_id") REFERENCES "public"."payments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_attempt_reference_attempts_reference_fk" FOREIGN KEY ("attempt_reference") REFERENCES "public"."attempts"("reference") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_requested_by_people_id_fk" FOREIGN KEY ("requested_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_group_id_groups_id_fk" FOREIGN KEY ("group_id") REFERENCES "public"."groups"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "groups" ADD CONSTRAINT "groups_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "merged_entries" ADD CONSTRAINT "merged_entries_entry_id_roll_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."roll_entries"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_merged_into_id_people_id_fk" FOREIGN KEY ("merged_into_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roll_entries" ADD CONSTRAINT "roll_entries_transferred_to_id_churches_id_fk" FOREIGN KEY ("transferred_to_id") REFERENCES "public"."churches"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "account_roles" ADD CONSTRAINT "account_roles_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "account_roles" ADD CONSTRAINT "account_roles_role_key_roles_key_fk" FOREIGN KEY ("role_key") REFERENCES "public"."roles"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "account_roles" ADD CONSTRAINT "account_roles_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "policy_grants" ADD CONSTRAINT "policy_grants_policy_key_policies_key_fk" FOREIGN KEY ("policy_key") REFERENCES "public"."policies"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "policy_grants" ADD CONSTRAINT "policy_grants_grant_resource_actions_grant_fk" FOREIGN KEY ("grant") REFERENCES "public"."resource_actions"("grant") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "resource_actions" ADD CONSTRAINT "resource_actions_resource_resources_name_fk" FOREIGN KEY ("resource") REFERENCES "public"."resources"("name") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "role_grants" ADD CONSTRAINT "role_grants_role_key_roles_key_fk" FOREIGN KEY ("role_key") REFERENCES "public"."roles"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "role_grants" ADD CONSTRAINT "role_grants_grant_resource_actions_grant_fk" FOREIGN KEY ("grant") REFERENCES "public"."resource_actions"("grant") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "role_policies" ADD CONSTRAINT "role_policies_role_key_roles_key_fk" FOREIGN KEY ("role_key") REFERENCES "public"."roles"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "role_policies" ADD CONSTRAINT "role_policies_policy_key_policies_key_fk" FOREIGN KEY ("policy_key") REFERENCES "public"."policies"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "special_rules" ADD CONSTRAINT "special_rules_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_lines" ADD CONSTRAINT "plan_lines_plan_id_plans_id_fk" FOREIGN KEY ("plan_id") REFERENCES "public"."plans"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_lines" ADD CONSTRAINT "plan_lines_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_periods" ADD CONSTRAINT "plan_periods_plan_id_plans_id_fk" FOREIGN KEY ("plan_id") REFERENCES "public"."plans"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_periods" ADD CONSTRAINT "plan_periods_gift_id_gifts_id_fk" FOREIGN KEY ("gift_id") REFERENCES "public"."gifts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plans" ADD CONSTRAINT "plans_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plans" ADD CONSTRAINT "plans_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plans" ADD CONSTRAINT "plans_saved_card_id_saved_methods_id_fk" FOREIGN KEY ("saved_card_id") REFERENCES "public"."saved_methods"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plans" ADD CONSTRAINT "plans_first_gift_id_gifts_id_fk" FOREIGN KEY ("first_gift_id") REFERENCES "public"."gifts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "paper_weeks" ADD CONSTRAINT "paper_weeks_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "paper_weeks" ADD CONSTRAINT "paper_weeks_entered_by_people_id_fk" FOREIGN KEY ("entered_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "remittances" ADD CONSTRAINT "remittances_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "remittances" ADD CONSTRAINT "remittances_receiver_id_churches_id_fk" FOREIGN KEY ("receiver_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "remittances" ADD CONSTRAINT "remittances_recorded_by_people_id_fk" FOREIGN KEY ("recorded_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "remittances" ADD CONSTRAINT "remittances_decided_by_people_id_fk" FOREIGN KEY ("decided_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "return_lines" ADD CONSTRAINT "return_lines_return_id_returns_id_fk" FOREIGN KEY ("return_id") REFERENCES "public"."returns"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "return_lines" ADD CONSTRAINT "return_lines_district_id_churches_id_fk" FOREIGN KEY ("district_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "return_lines" ADD CONSTRAINT "return_lines_area_id_churches_id_fk" FOREIGN KEY ("area_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "return_reminders" ADD CONSTRAINT "return_reminders_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "returns" ADD CONSTRAINT "returns_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "returns" ADD CONSTRAINT "returns_rule_id_share_rules_id_fk" FOREIGN KEY ("rule_id") REFERENCES "public"."share_rules"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "returns" ADD CONSTRAINT "returns_signed_by_people_id_fk" FOREIGN KEY ("signed_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "returns" ADD CONSTRAINT "returns_sent_back_by_people_id_fk" FOREIGN KEY ("sent_back_by") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "share_accounts" ADD CONSTRAINT "share_accounts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "share_accounts" ADD CONSTRAINT "share_accounts_receiver_id_churches_id_fk" FOREIGN KEY ("receiver_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "share_rules" ADD CONSTRAINT "share_rules_hq_id_churches_id_fk" FOREIGN KEY ("hq_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dismissed_accounts" ADD CONSTRAINT "dismissed_accounts_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dismissed_accounts" ADD CONSTRAINT "dismissed_accounts_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "distinct_entries" ADD CONSTRAINT "distinct_entries_one_id_roll_entries_id_fk" FOREIGN KEY ("one_id") REFERENCES "public"."roll_entries"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "distinct_entries" ADD CONSTRAINT "distinct_entries_other_id_roll_entries_id_fk" FOREIGN KEY ("other_id") REFERENCES "public"."roll_entries"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "saved_methods" ADD CONSTRAINT "saved_methods_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_deductions" ADD CONSTRAINT "refund_deductions_settlement_id_settlements_id_fk" FOREIGN KEY ("settlement_id") REFERENCES "public"."settlements"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_deductions" ADD CONSTRAINT "refund_deductions_refund_id_refunds_id_fk" FOREIGN KEY ("refund_id") REFERENCES "public"."refunds"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlement_polls" ADD CONSTRAINT "settlement_polls_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "statement_files" ADD CONSTRAINT "statement_files_run_id_statement_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."statement_runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "statement_items" ADD CONSTRAINT "statement_items_run_id_statement_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."statement_runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "statement_runs" ADD CONSTRAINT "statement_runs_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_attachments" ADD CONSTRAINT "ticket_attachments_upload_id_uploads_id_fk" FOREIGN KEY ("upload_id") REFERENCES "public"."uploads"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_attachments" ADD CONSTRAINT "ticket_attachments_message_id_ticket_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."ticket_messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_messages" ADD CONSTRAINT "ticket_messages_ticket_id_tickets_id_fk" FOREIGN KEY ("ticket_id") REFERENCES "public"."tickets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_messages" ADD CONSTRAINT "ticket_messages_author_id_accounts_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ussd_codes" ADD CONSTRAINT "ussd_codes_attempt_reference_attempts_reference_fk" FOREIGN KEY ("attempt_reference") REFERENCES "public"."attempts"("reference") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ussd_diallers" ADD CONSTRAINT "ussd_diallers_last_gift_id_gifts_id_fk" FOREIGN KEY ("last_gift_id") REFERENCES "public"."gifts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "accounts_confirmed_email" ON "accounts" USING btree ("email") WHERE "accounts"."email_confirmed";--> statement-breakpoint
CREATE UNIQUE INDEX "accounts_confirmed_phone" ON "accounts" USING btree ("phone") WHERE "accounts"."phone_confirmed";--> statement-breakpoint
CREATE INDEX "accounts_email_index" ON "accounts" USING btree ("email");--> statement-breakpoint
CREATE INDEX "accounts_phone_index" ON "accounts" USING btree ("phone");--> statement-breakpoint
CREATE INDEX "accounts_church_id_index" ON "accounts" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "accounts_avatar_id_index" ON "accounts" USING btree ("avatar_id");--> statement-breakpoint
CREATE INDEX "accounts_search_name_id_index" ON "accounts" USING btree ("search_name","id");--> statement-breakpoint
CREATE INDEX "accounts_words" ON "accounts" USING gin (to_tsvector('simple', "search_name"));--> statement-breakpoint
CREATE INDEX "accounts_created_at_id_index" ON "accounts" USING btree ("created_at","id");--> statement-breakpoint
CREATE INDEX "accounts_active_users" ON "accounts" USING btree ("created_at","kind") WHERE "accounts"."kind" <> 'admin' and "accounts"."status" = 'active';--> statement-breakpoint
CREATE INDEX "accounts_unconfirmed" ON "accounts" USING btree ("created_at") WHERE "accounts"."status" = 'pending_confirmation';--> statement-breakpoint
CREATE INDEX "accounts_admins" ON "accounts" USING btree ("id") WHERE "accounts"."kind" = 'admin';--> statement-breakpoint
CREATE INDEX "sessions_account_id_index" ON "sessions" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "sessions_expires_at_index" ON "sessions" USING btree ("expires_at");--> statement-breakpoint
CREATE INDEX "application_documents_application_id_index" ON "application_documents" USING btree ("application_id");--> statement-breakpoint
CREATE UNIQUE INDEX "applications_one_open" ON "applications" USING btree ("account_id") WHERE "applications"."status" <> 'approved';--> statement-breakpoint
CREATE INDEX "applications_account_id_index" ON "applications" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "applications_church_id_index" ON "applications" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "audit_entries_subject_id_index" ON "audit_entries" USING btree ("subject_id");--> statement-breakpoint
CREATE INDEX "audit_entries_person_id_index" ON "audit_entries" USING btree ("person_id") WHERE "audit_entries"."person_id" is not null;--> statement-breakpoint
CREATE INDEX "audit_entries_at_id_index" ON "audit_entries" USING btree ("at","id");--> statement-breakpoint
CREATE INDEX "audit_entries_church_id_at_index" ON "audit_entries" USING btree ("church_id","at");--> statement-breakpoint
CREATE INDEX "audit_entries_by_name" ON "audit_entries" USING gin (to_tsvector('simple', replace(lower(translate((coalesce("after", "before")->>'name'), 'àÀáÁâÂãÃäÄåÅāĀçÇćĆèÈéÉêÊëËēĒẽẼìÌíÍîÎïÏĩĨñÑńŃòÒóÓôÔõÕöÖōŌùÙúÚûÛüÜũŨýÝÿŸšŠžŽɔƆɛƐŋŊɖƉƒƑɣƔʋƲøØ''’', 'aaaaaaaaaaaaaacccceeeeeeeeeeeeiiiiiiiiiinnnnoooooooooooouuuuuuuuuuyyyysszzooeennddffggvvoo')), 'ß', 'ss'))) WHERE (coalesce("audit_entries"."after", "audit_entries"."before")->>'name') is not null;--> statement-breakpoint
CREATE INDEX "audit_entries_by_address" ON "audit_entries" USING btree ("address","at") WHERE split_part("audit_entries"."action", '.', 1) = 'account';--> statement-breakpoint
CREATE INDEX "audit_entries_deeds" ON "audit_entries" USING btree ("at","id") WHERE ("audit_entries"."person_id" is not null and "audit_entries"."action" not in ('account.signed_in', 'account.signed_out', 'account.sign_in_refused')
    and split_part("audit_entries"."action", '.', 1) not in ('gift', 'recurring_offering', 'saved_method'));--> statement-breakpoint
CREATE INDEX "audit_entries_subject" ON "audit_entries" USING btree (split_part("action", '.', 1),"at");--> statement-breakpoint
CREATE INDEX "access_logs_account_id_at_index" ON "access_logs" USING btree ("account_id","at");--> statement-breakpoint
CREATE INDEX "access_logs_address_at_index" ON "access_logs" USING btree ("address","at");--> statement-breakpoint
CREATE INDEX "access_logs_at_index" ON "access_logs" USING btree ("at");--> statement-breakpoint
CREATE INDEX "challenges_account_id_index" ON "challenges" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "challenges_session_id_index" ON "challenges" USING btree ("session_id");--> statement-breakpoint
CREATE INDEX "challenges_expires_at_index" ON "challenges" USING btree ("expires_at");--> statement-breakpoint
CREATE INDEX "broadcast_recipients_broadcast_id_id_index" ON "broadcast_recipients" USING btree ("broadcast_id","id");--> statement-breakpoint
CREATE INDEX "broadcast_recipients_broadcast_id_status_id_index" ON "broadcast_recipients" USING btree ("broadcast_id","status","id");--> statement-breakpoint
CREATE INDEX "broadcast_recipients_person_id_index" ON "broadcast_recipients" USING btree ("person_id");--> statement-breakpoint
CREATE UNIQUE INDEX "broadcast_recipients_token" ON "broadcast_recipients" USING btree ("token") WHERE "broadcast_recipients"."token" is not null;--> statement-breakpoint
CREATE INDEX "broadcast_recipients_to_check" ON "broadcast_recipients" USING btree ("check_at") WHERE "broadcast_recipients"."check_at" is not null;--> statement-breakpoint
CREATE INDEX "broadcasts_created_at_index" ON "broadcasts" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "broadcasts_due" ON "broadcasts" USING btree ("next_try_at") WHERE "broadcasts"."status" = 'sending';--> statement-breakpoint
CREATE INDEX "sms_opt_outs_person_id_index" ON "sms_opt_outs" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "church_run_items_run_id_index" ON "church_run_items" USING btree ("run_id");--> statement-breakpoint
CREATE UNIQUE INDEX "church_run_items_one_pending" ON "church_run_items" USING btree ("subject_id") WHERE "church_run_items"."status" = 'pending';--> statement-breakpoint
CREATE INDEX "churches_parent_id_index" ON "churches" USING btree ("parent_id");--> statement-breakpoint
CREATE INDEX "churches_district_id_index" ON "churches" USING btree ("district_id");--> statement-breakpoint
CREATE INDEX "churches_area_id_index" ON "churches" USING btree ("area_id");--> statement-breakpoint
CREATE INDEX "churches_hq_id_index" ON "churches" USING btree ("hq_id");--> statement-breakpoint
CREATE INDEX "churches_region_id_index" ON "churches" USING btree ("region_id");--> statement-breakpoint
CREATE INDEX "content_items_kind_position_index" ON "content_items" USING btree ("kind","position");--> statement-breakpoint
CREATE INDEX "content_items_picture_id_index" ON "content_items" USING btree ("picture_id");--> statement-breakpoint
CREATE INDEX "cash_entries_church_id_index" ON "cash_entries" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "count_wallet_ids_count_id_index" ON "count_wallet_ids" USING btree ("count_id");--> statement-breakpoint
CREATE INDEX "counts_church_id_day_index" ON "counts" USING btree ("church_id","day");--> statement-breakpoint
CREATE INDEX "counts_district_id_day_index" ON "counts" USING btree ("district_id","day");--> statement-breakpoint
CREATE INDEX "counts_area_id_day_index" ON "counts" USING btree ("area_id","day");--> statement-breakpoint
CREATE INDEX "counts_hq_id_day_id_index" ON "counts" USING btree ("hq_id","day","id");--> statement-breakpoint
CREATE INDEX "counts_by_service" ON "counts" USING gin (to_tsvector('simple', replace(lower(translate("service", 'àÀáÁâÂãÃäÄåÅāĀçÇćĆèÈéÉêÊëËēĒẽẼìÌíÍîÎïÏĩĨñÑńŃòÒóÓôÔõÕöÖōŌùÙúÚûÛüÜũŨýÝÿŸšŠžŽɔƆɛƐŋŊɖƉƒƑɣƔʋƲøØ''’', 'aaaaaaaaaaaaaacccceeeeeeeeeeeeiiiiiiiiiinnnnoooooooooooouuuuuuuuuuyyyysszzooeennddffggvvoo')), 'ß', 'ss')));--> statement-breakpoint
CREATE INDEX "deposit_parts_count_id_index" ON "deposit_parts" USING btree ("count_id");--> statement-breakpoint
CREATE INDEX "attendees_booking_id_index" ON "attendees" USING btree ("booking_id");--> statement-breakpoint
CREATE INDEX "attendees_event_id_status_index" ON "attendees" USING btree ("event_id","status");--> statement-breakpoint
CREATE INDEX "bookings_event_id_status_index" ON "bookings" USING btree ("event_id","status");--> statement-breakpoint
CREATE INDEX "bookings_account_id_index" ON "bookings" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "bookings_held" ON "bookings" USING btree ("hold_until") WHERE "bookings"."status" = 'held';--> statement-breakpoint
CREATE INDEX "event_activities_event_id_index" ON "event_activities" USING btree ("event_id");--> statement-breakpoint
CREATE INDEX "event_beds_room_id_index" ON "event_beds" USING btree ("room_id");--> statement-breakpoint
CREATE INDEX "event_blocks_center_id_index" ON "event_blocks" USING btree ("center_id");--> statement-breakpoint
CREATE INDEX "event_fields_event_id_index" ON "event_fields" USING btree ("event_id");--> statement-breakpoint
CREATE INDEX "event_messages_event_id_index" ON "event_messages" USING btree ("event_id");--> statement-breakpoint
CREATE INDEX "event_rooms_block_id_index" ON "event_rooms" USING btree ("block_id");--> statement-breakpoint
CREATE INDEX "events_end_day_index" ON "events" USING btree ("end_day");--> statement-breakpoint
CREATE INDEX "events_center_id_index" ON "events" USING btree ("center_id");--> statement-breakpoint
CREATE INDEX "barred_gifts_tie_index" ON "barred_gifts" USING btree ("tie");--> statement-breakpoint
CREATE INDEX "gifts_posted_day_created_at_index" ON "gifts" USING btree ("posted_day","created_at");--> statement-breakpoint
CREATE INDEX "gifts_church_id_posted_day_created_at_index" ON "gifts" USING btree ("church_id","posted_day","created_at");--> statement-breakpoint
CREATE INDEX "gifts_district_id_posted_day_created_at_index" ON "gifts" USING btree ("district_id","posted_day","created_at");--> statement-breakpoint
CREATE INDEX "gifts_area_id_posted_day_created_at_index" ON "gifts" USING btree ("area_id","posted_day","created_at");--> statement-breakpoint
CREATE INDEX "gifts_hq_id_posted_day_created_at_index" ON "gifts" USING btree ("hq_id","posted_day","created_at");--> statement-breakpoint
CREATE INDEX "gifts_not_received" ON "gifts" USING btree ("status","posted_day","created_at","church_id","district_id","area_id","hq_id") WHERE "gifts"."status" <> 'success';--> statement-breakpoint
CREATE INDEX "gifts_by_total" ON "gifts" USING btree (("giving_minor" + "covered_fee_minor"),"id");--> statement-breakpoint
CREATE INDEX "gifts_with_fee" ON "gifts" USING btree ("giving_minor") WHERE "gifts"."covered_fee_minor" > 0;--> statement-breakpoint
CREATE INDEX "gifts_by_member_number" ON "gifts" USING btree (upper("member_number")) WHERE "gifts"."member_number" is not null;--> statement-breakpoint
CREATE INDEX "gifts_by_note" ON "gifts" USING gin (to_tsvector('simple', replace(lower(translate("note", 'àÀáÁâÂãÃäÄåÅāĀçÇćĆèÈéÉêÊëËēĒẽẼìÌíÍîÎïÏĩĨñÑńŃòÒóÓôÔõÕöÖōŌùÙúÚûÛüÜũŨýÝÿŸšŠžŽɔƆɛƐŋŊɖƉƒƑɣƔʋƲøØ''’', 'aaaaaaaaaaaaaacccceeeeeeeeeeeeiiiiiiiiiinnnnoooooooooooouuuuuuuuuuyyyysszzooeennddffggvvoo')), 'ß', 'ss'))) WHERE "gifts"."note" is not null;--> statement-breakpoint
CREATE INDEX "gifts_of_plan" ON "gifts" USING btree ("plan_id") WHERE "gifts"."plan_id" is not null;--> statement-breakpoint
CREATE INDEX "gifts_person_id_created_at_index" ON "gifts" USING btree ("person_id","created_at");--> statement-breakpoint
CREATE INDEX "gifts_tied" ON "gifts" USING btree ("tie") WHERE "gifts"."tie" is not null;--> statement-breakpoint
CREATE INDEX "gifts_of_sheet" ON "gifts" USING btree ("sheet_id") WHERE "gifts"."sheet_id" is not null;--> statement-breakpoint
CREATE INDEX "gifts_to_remind" ON "gifts" USING btree ("remind_at") WHERE "gifts"."remind_at" is not null;--> statement-breakpoint
CREATE INDEX "gifts_reminded" ON "gifts" USING btree ("reminded_to","created_at") WHERE "gifts"."reminded_to" is not null;--> statement-breakpoint
CREATE INDEX "imports_status_index" ON "imports" USING btree ("status");--> statement-breakpoint
CREATE INDEX "ledger_entries_subject_id_index" ON "ledger_entries" USING btree ("subject_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_person_id_gift_day_index" ON "ledger_entries" USING btree ("person_id","gift_day");--> statement-breakpoint
CREATE INDEX "ledger_entries_church_id_posted_day_index" ON "ledger_entries" USING btree ("church_id","posted_day");--> statement-breakpoint
CREATE INDEX "ledger_entries_refunds" ON "ledger_entries" USING btree ("posted_day") WHERE "ledger_entries"."kind" = 'gift_refund';--> statement-breakpoint
CREATE INDEX "ledger_rollups_parent_id_posted_day_index" ON "ledger_rollups" USING btree ("parent_id","posted_day");--> statement-breakpoint
CREATE INDEX "ledger_totals_district_id_posted_day_index" ON "ledger_totals" USING btree ("district_id","posted_day");--> statement-breakpoint
CREATE INDEX "ledger_totals_alone" ON "ledger_totals" USING btree ("posted_day") WHERE "ledger_totals"."hq_id" is null;--> statement-breakpoint
CREATE INDEX "ledger_totals_unrolled" ON "ledger_totals" USING btree ("posted_day") WHERE ((line_count <> rolled_count)::int = 1);--> statement-breakpoint
CREATE INDEX "messages_recipient_index" ON "messages" USING btree ("recipient");--> statement-breakpoint
CREATE INDEX "messages_created_at_index" ON "messages" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "messages_due" ON "messages" USING btree ("next_try_at") WHERE "messages"."status" = 'queued';--> statement-breakpoint
CREATE INDEX "notifications_account_id_created_at_index" ON "notifications" USING btree ("account_id","created_at");--> statement-breakpoint
CREATE INDEX "notifications_created_at_index" ON "notifications" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "notifications_to_push" ON "notifications" USING btree ("push_at") WHERE "notifications"."push_at" is not null;--> statement-breakpoint
CREATE INDEX "church_offering_types_offering_type_id_index" ON "church_offering_types" USING btree ("offering_type_id");--> statement-breakpoint
CREATE UNIQUE INDEX "attempts_one_paid" ON "attempts" USING btree ("payment_id") WHERE "attempts"."state" = 'paid';--> statement-breakpoint
CREATE INDEX "attempts_watched" ON "attempts" USING btree ("next_check_at") WHERE "attempts"."next_check_at" is not null;--> statement-breakpoint
CREATE INDEX "attempts_unattended" ON "attempts" USING btree ("unattended_until") WHERE "attempts"."state" = 'resting' and "attempts"."unattended_until" is not null;--> statement-breakpoint
CREATE INDEX "attempts_dialled" ON "attempts" USING btree ("created_at") WHERE "attempts"."state" = 'resting' and "attempts"."dialled";--> statement-breakpoint
CREATE INDEX "attempts_unsettled" ON "attempts" USING btree ("paid_at") WHERE "attempts"."paid_at" is not null and "attempts"."settlement_id" is null;--> statement-breakpoint
CREATE INDEX "attempts_settled" ON "attempts" USING btree ("settlement_id") WHERE "attempts"."settlement_id" is not null;--> statement-breakpoint
CREATE INDEX "attempts_by_transaction" ON "attempts" USING btree ("transaction_id") WHERE "attempts"."transaction_id" is not null;--> statement-breakpoint
CREATE INDEX "attempts_phone_sent_at_index" ON "attempts" USING btree ("phone","sent_at");--> statement-breakpoint
CREATE INDEX "attempts_address_key_state_sent_at_index" ON "attempts" USING btree ("address_key","state","sent_at");--> statement-breakpoint
CREATE INDEX "disputes_payment_id_index" ON "disputes" USING btree ("payment_id");--> statement-breakpoint
CREATE INDEX "disputes_church_id_index" ON "disputes" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "disputes_status_index" ON "disputes" USING btree ("status");--> statement-breakpoint
CREATE INDEX "payment_flags_open" ON "payment_flags" USING btree ("created_at") WHERE "payment_flags"."resolved_at" is null;--> statement-breakpoint
CREATE INDEX "payments_resting" ON "payments" USING btree ("lapses_at") WHERE "payments"."status" = 'awaiting_giver';--> statement-breakpoint
CREATE INDEX "refunds_payment_id_index" ON "refunds" USING btree ("payment_id");--> statement-breakpoint
CREATE INDEX "refunds_followed" ON "refunds" USING btree ("next_check_at") WHERE "refunds"."next_check_at" is not null;--> statement-breakpoint
CREATE INDEX "group_members_person_id_index" ON "group_members" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "groups_church_id_index" ON "groups" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "groups_name_index" ON "groups" USING btree ("name");--> statement-breakpoint
CREATE INDEX "merged_entries_entry_id_index" ON "merged_entries" USING btree ("entry_id");--> statement-breakpoint
CREATE INDEX "merged_entries_church_id_member_number_index" ON "merged_entries" USING btree ("church_id","member_number");--> statement-breakpoint
CREATE INDEX "people_members" ON "people" USING btree ("created_at","id") WHERE "people"."kind" = 'member';--> statement-breakpoint
CREATE INDEX "people_members_by_name" ON "people" USING btree ("search_name","id") WHERE "people"."kind" = 'member';--> statement-breakpoint
CREATE INDEX "people_words" ON "people" USING gin (to_tsvector('simple', "search_name"));--> statement-breakpoint
CREATE INDEX "people_members_by_phone" ON "people" USING btree ("phone") WHERE "people"."kind" = 'member';--> statement-breakpoint
CREATE INDEX "people_members_by_email" ON "people" USING btree ("email") WHERE "people"."kind" = 'member' and "people"."email" is not null;--> statement-breakpoint
CREATE INDEX "people_merged" ON "people" USING btree ("merged_into_id") WHERE "people"."merged_into_id" is not null;--> statement-breakpoint
CREATE INDEX "roll_entries_church_id_search_name_id_index" ON "roll_entries" USING btree ("church_id","search_name","id");--> statement-breakpoint
CREATE INDEX "roll_entries_member_number_index" ON "roll_entries" USING btree ("member_number");--> statement-breakpoint
CREATE INDEX "roll_entries_households" ON "roll_entries" USING btree ("church_id","household_key") WHERE "roll_entries"."household_key" is not null;--> statement-breakpoint
CREATE INDEX "account_roles_church_id_index" ON "account_roles" USING btree ("church_id");--> statement-breakpoint
CREATE INDEX "account_roles_role_key_index" ON "account_roles" USING btree ("role_key");--> statement-breakpoint
CREATE INDEX "special_rules_account_id_index" ON "special_rules" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "ledger_checks_at_index" ON "ledger_checks" USING btree ("at");--> statement-breakpoint
CREATE UNIQUE INDEX "ledger_checks_one_running" ON "ledger_checks" USING btree (("at" is null)) WHERE "ledger_checks"."at" is null;--> statement-breakpoint
CREATE INDEX "server_errors_at_index" ON "server_errors" USING btree ("at");--> statement-breakpoint
CREATE INDEX "plan_periods_to_look_at" ON "plan_periods" USING btree ("look_at") WHERE "plan_periods"."look_at" is not null;--> statement-breakpoint
CREATE INDEX "plans_account_id_created_at_index" ON "plans" USING btree ("account_id","created_at");--> statement-breakpoint
CREATE INDEX "plans_church_id_created_at_index" ON "plans" USING btree ("church_id","created_at");--> statement-breakpoint
CREATE INDEX "plans_created_at_index" ON "plans" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "plans_saved_card_id_index" ON "plans" USING btree ("saved_card_id");--> statement-breakpoint
CREATE INDEX "plans_active" ON "plans" USING btree ("church_id","currency","frequency","giving_minor") WHERE "plans"."status" = 'active';--> statement-breakpoint
CREATE INDEX "plans_with_problem" ON "plans" USING btree ("id") WHERE "plans"."problem" is not null;--> statement-breakpoint
CREATE INDEX "plans_to_wake" ON "plans" USING btree ("wake_at") WHERE "plans"."wake_at" is not null;--> statement-breakpoint
CREATE INDEX "paper_weeks_church_id_sunday_index" ON "paper_weeks" USING btree ("church_id","sunday");--> statement-breakpoint
CREATE UNIQUE INDEX "paper_weeks_one_standing" ON "paper_weeks" USING btree ("church_id","sunday") WHERE "paper_weeks"."reversal_reason" is null;--> statement-breakpoint
CREATE INDEX "remittances_church_id_day_index" ON "remittances" USING btree ("church_id","day");--> statement-breakpoint
CREATE INDEX "remittances_district_id_day_index" ON "remittances" USING btree ("district_id","day");--> statement-breakpoint
CREATE INDEX "remittances_area_id_day_index" ON "remittances" USING btree ("area_id","day");--> statement-breakpoint
CREATE INDEX "remittances_hq_id_day_id_index" ON "remittances" USING btree ("hq_id","day","id");--> statement-breakpoint
CREATE INDEX "remittances_by_reference" ON "remittances" USING btree (upper("reference"));--> statement-breakpoint
CREATE INDEX "remittances_receiver_id_status_index" ON "remittances" USING btree ("receiver_id","status");--> statement-breakpoint
CREATE INDEX "return_lines_month_district_id_index" ON "return_lines" USING btree ("month","district_id");--> statement-breakpoint
CREATE INDEX "return_lines_month_area_id_index" ON "return_lines" USING btree ("month","area_id");--> statement-breakpoint
CREATE INDEX "return_reminders_waiting" ON "return_reminders" USING btree ("asked_at") WHERE "return_reminders"."waiting";--> statement-breakpoint
CREATE INDEX "returns_month_hq_id_index" ON "returns" USING btree ("month","hq_id");--> statement-breakpoint
CREATE INDEX "share_accounts_receiver_id_index" ON "share_accounts" USING btree ("receiver_id");--> statement-breakpoint
CREATE INDEX "share_rules_hq_id_index" ON "share_rules" USING btree ("hq_id");--> statement-breakpoint
CREATE INDEX "distinct_entries_other_id_index" ON "distinct_entries" USING btree ("other_id");--> statement-breakpoint
CREATE INDEX "settlements_day_id_index" ON "settlements" USING btree ("day","id");--> statement-breakpoint
CREATE INDEX "settlements_net_minor_id_index" ON "settlements" USING btree ("net_minor","id");--> statement-breakpoint
CREATE INDEX "settlements_status_index" ON "settlements" USING btree ("status");--> statement-breakpoint
CREATE INDEX "settlements_church_id_day_index" ON "settlements" USING btree ("church_id","day");--> statement-breakpoint
CREATE INDEX "settlements_district_id_day_index" ON "settlements" USING btree ("district_id","day");--> statement-breakpoint
CREATE INDEX "settlements_area_id_day_index" ON "settlements" USING btree ("area_id","day");--> statement-breakpoint
CREATE INDEX "settlements_hq_id_day_id_index" ON "settlements" USING btree ("hq_id","day","id");--> statement-breakpoint
CREATE INDEX "settlements_irregular" ON "settlements" USING btree ("day") WHERE (("settlements"."status" <> 'paid' or "settlements"."unmatched" <> '[]'::jsonb
    or "settlements"."net_minor" <> "settlements"."gross_minor" - "settlements"."fees_minor" - "settlements"."refunds_minor")::int = 1);--> statement-breakpoint
CREATE INDEX "settlements_watched" ON "settlements" USING btree ("church_id") WHERE "settlements"."watched";--> statement-breakpoint
CREATE INDEX "settlements_unexplained" ON "settlements" USING btree ("church_id") WHERE ((deducted_minor > refunds_minor)::int = 1);--> statement-breakpoint
CREATE INDEX "statement_items_run_id_position_index" ON "statement_items" USING btree ("run_id","position");--> statement-breakpoint
CREATE INDEX "statement_runs_church_id_created_at_index" ON "statement_runs" USING btree ("church_id","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "statement_runs_one_running" ON "statement_runs" USING btree ("church_id") WHERE "statement_runs"."status" = 'running';--> statement-breakpoint
CREATE INDEX "ticket_attachments_message_id_index" ON "ticket_attachments" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "ticket_messages_ticket_id_position_index" ON "ticket_messages" USING btree ("ticket_id","position");--> statement-breakpoint
CREATE INDEX "tickets_account_id_index" ON "tickets" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "tickets_updated_at_index" ON "tickets" USING btree ("updated_at");--> statement-breakpoint
CREATE INDEX "tickets_created_at_index" ON "tickets" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "tickets_status_updated_at_index" ON "tickets" USING btree ("status","updated_at");--> statement-breakpoint
CREATE INDEX "ussd_diallers_used_at_index" ON "ussd_diallers" USING btree ("used_at");--> statement-breakpoint
CREATE INDEX "ussd_sessions_expires_at_index" ON "ussd_sessions" USING btree ("expires_at");