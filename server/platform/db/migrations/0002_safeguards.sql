-- What is stored already gets an empty reason, which says that its signer was never asked for one.
ALTER TABLE "counts" ADD COLUMN "twin_reason" text DEFAULT '';--> statement-breakpoint
ALTER TABLE "counts" ALTER COLUMN "twin_reason" DROP DEFAULT;--> statement-breakpoint
ALTER TABLE "counts" ADD COLUMN "payout_reason" text DEFAULT '';--> statement-breakpoint
ALTER TABLE "counts" ALTER COLUMN "payout_reason" DROP DEFAULT;--> statement-breakpoint
ALTER TABLE "returns" ADD COLUMN "doubled_reason" text DEFAULT '';--> statement-breakpoint
ALTER TABLE "returns" ALTER COLUMN "doubled_reason" DROP DEFAULT;--> statement-breakpoint
ALTER TABLE "settlements" ADD COLUMN "returned_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "settlements" ADD COLUMN "reversal_count" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE TABLE "ussd_type_keys" (
	"church_id" uuid NOT NULL,
	"key" integer NOT NULL,
	"offering_type_id" uuid,
	CONSTRAINT "ussd_type_keys_church_id_key_pk" PRIMARY KEY("church_id","key")
);
--> statement-breakpoint
ALTER TABLE "ussd_type_keys" ADD CONSTRAINT "ussd_type_keys_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ussd_type_keys" ADD CONSTRAINT "ussd_type_keys_offering_type_id_offering_types_id_fk" FOREIGN KEY ("offering_type_id") REFERENCES "public"."offering_types"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "attendees_phone_index" ON "attendees" USING btree ("phone");--> statement-breakpoint
-- Each offering type keeps the key that it has in a church's USSD menu, which may be in print.
INSERT INTO "ussd_type_keys" ("church_id", "key", "offering_type_id")
SELECT c.id, row_number() OVER (PARTITION BY c.id ORDER BY t.position, t.id), t.id
FROM (
	SELECT c.id AS church_id, t.id AS type_id FROM churches c, offering_types t WHERE t.every_church
	UNION
	SELECT church_id, offering_type_id FROM church_offering_types
	UNION
	SELECT c.id, p.offering_type_id
	FROM churches c
	CROSS JOIN LATERAL unnest(ARRAY[c.district_id, c.area_id, c.hq_id]) AS above(id)
	JOIN church_offering_types p ON p.church_id = above.id AND p.and_under
) accepted
JOIN churches c ON c.id = accepted.church_id AND c.currency = 'GHS'
JOIN offering_types t ON t.id = accepted.type_id AND t.archived_at IS NULL;--> statement-breakpoint
UPDATE "ussd_sessions" SET "step" = jsonb_set("step", '{types}', (
	SELECT jsonb_agg(type || jsonb_build_object('key', key) ORDER BY key)
	FROM jsonb_array_elements("step"->'types') WITH ORDINALITY AS listed(type, key)
)) WHERE "step"->>'at' = 'type';--> statement-breakpoint
-- Each action brings the view that it needs.
WITH needs("grant", needed) AS (
	SELECT each_grant, split_part(each_grant, ':', 1) || ':CanView' FROM unnest(ARRAY[
		'Admin:CanCreate', 'Admin:CanUpdate', 'ApiKey:CanCreate', 'ApiKey:CanDelete', 'Cash:CanUpdate',
		'Church:CanCreate', 'Church:CanUpdate', 'Church:CanDelete', 'Church:CanApprove', 'Church:CanMove',
		'ChurchUser:CanUpdate', 'Content:CanUpdate', 'Event:CanCreate', 'Event:CanUpdate', 'Event:CanDelete',
		'Event:CanOrganise', 'Event:CanCheckIn', 'Event:CanRefund', 'EventCenter:CanUpdate', 'Gift:CanResolve',
		'Group:CanUpdate', 'Message:CanCreate', 'Message:CanUpdate', 'OfferingType:CanUpdate',
		'Permission:CanUpdate', 'Return:CanUpdate', 'Roll:CanUpdate', 'Setting:CanUpdate', 'Settlement:CanResolve',
		'SupportTicket:CanUpdate', 'User:CanUpdate'
	]) AS each_grant
	UNION ALL SELECT 'Refund:CanCreate', 'Gift:CanView'
), of_roles AS (
	INSERT INTO role_grants (role_key, "grant")
	SELECT DISTINCT role_key, needed FROM role_grants JOIN needs USING ("grant") ON CONFLICT DO NOTHING
), of_policies AS (
	INSERT INTO policy_grants (policy_key, "grant")
	SELECT DISTINCT policy_key, needed FROM policy_grants JOIN needs USING ("grant") ON CONFLICT DO NOTHING
)
UPDATE special_rules SET actions = actions || 'CanView'::text
WHERE effect = 'allow' AND NOT 'CanView' = ANY (actions) AND EXISTS (
	SELECT FROM unnest(actions) AS each_action
	JOIN needs ON "grant" = split_part(resource, ':', 3) || ':' || each_action
	WHERE needed = split_part(resource, ':', 3) || ':CanView'
);--> statement-breakpoint
CREATE TABLE "reconciliations" (
	"id" uuid PRIMARY KEY NOT NULL,
	"recovering" boolean NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone,
	"stage" text NOT NULL,
	"cursor" text,
	"turn" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"listed" integer DEFAULT 0 NOT NULL,
	"missing" integer DEFAULT 0 NOT NULL,
	"recovered" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
ALTER TABLE "attempts" ADD COLUMN "uncompared" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "reconciliations_ended_at_index" ON "reconciliations" USING btree ("ended_at");--> statement-breakpoint
CREATE UNIQUE INDEX "reconciliations_one_running" ON "reconciliations" USING btree (("ended_at" is null)) WHERE "reconciliations"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "attempts_uncompared" ON "attempts" USING btree ("paid_at") WHERE "attempts"."uncompared";--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "deliveries" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD COLUMN "problem" text;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD COLUMN "refusals" smallint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "broadcast_recipients" ADD COLUMN "retry_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "broadcasts" ADD COLUMN "refused_in_a_row" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "refusals" smallint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "check_at" timestamp (3) with time zone;--> statement-breakpoint
CREATE INDEX "messages_failed" ON "messages" USING btree ("next_try_at") WHERE "messages"."status" = 'failed';--> statement-breakpoint
CREATE INDEX "messages_to_check" ON "messages" USING btree ("check_at") WHERE "messages"."check_at" is not null;--> statement-breakpoint
DROP INDEX "audit_entries_by_name";--> statement-breakpoint
DROP INDEX "audit_entries_deeds";--> statement-breakpoint
DROP INDEX "counts_by_service";--> statement-breakpoint
DROP INDEX "gifts_by_note";--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "by_giver" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "statement_runs" ADD COLUMN "terms" text;--> statement-breakpoint
DROP TRIGGER append_only ON audit_entries;--> statement-breakpoint
-- What givers did is shown without who they are or where they were.
UPDATE audit_entries SET by_giver = true
WHERE split_part(action, '.', 1) IN ('gift', 'recurring_offering', 'saved_method')
  AND action NOT IN ('gift.attached', 'gift.detached')
  AND (person_id IS NOT NULL OR address IS NOT NULL)
  AND (split_part(action, '.', 1) = 'gift'
    OR NOT EXISTS (SELECT FROM accounts a WHERE a.person_id = audit_entries.person_id AND a.kind = 'admin'));--> statement-breakpoint
-- For an anonymous gift or recurring offering, those are erased.
UPDATE audit_entries SET person_id = NULL, address = NULL,
  before = CASE WHEN action = 'gift.claimed' THEN before - 'person_id' ELSE before END,
  after = CASE WHEN action = 'gift.claimed' THEN after - 'person_id' ELSE after END
WHERE by_giver AND subject_id IN (
  SELECT id::text FROM gifts WHERE anonymous UNION ALL SELECT id::text FROM plans WHERE anonymous);--> statement-breakpoint
-- An account that is closed or gone leaves no address.
UPDATE audit_entries SET address = NULL
WHERE address IS NOT NULL AND (
  (person_id IS NOT NULL
    AND NOT EXISTS (SELECT FROM accounts a WHERE a.person_id = audit_entries.person_id AND a.status <> 'closed'))
  OR (person_id IS NULL AND subject_id IN (SELECT id::text FROM accounts WHERE status = 'closed')));--> statement-breakpoint
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON audit_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();--> statement-breakpoint
CREATE TRIGGER erase_address_only BEFORE UPDATE ON audit_entries FOR EACH ROW
  WHEN (NEW.address IS NOT NULL OR to_jsonb(NEW) - 'address' <> to_jsonb(OLD) - 'address')
  EXECUTE FUNCTION refuse_change();--> statement-breakpoint
CREATE INDEX "audit_entries_by_name" ON "audit_entries" USING gin (to_tsvector('simple', fold_name((coalesce("after", "before")->>'name')))) WHERE (coalesce("audit_entries"."after", "audit_entries"."before")->>'name') is not null;--> statement-breakpoint
CREATE INDEX "audit_entries_deeds" ON "audit_entries" USING btree ("at","id") WHERE ("audit_entries"."person_id" is not null and "audit_entries"."action" not in ('account.signed_in', 'account.signed_out', 'account.sign_in_refused'));--> statement-breakpoint
CREATE INDEX "counts_by_service" ON "counts" USING gin (to_tsvector('simple', fold_name("service")));--> statement-breakpoint
CREATE INDEX "gifts_by_note" ON "gifts" USING gin (to_tsvector('simple', fold_name("note"))) WHERE "gifts"."note" is not null;--> statement-breakpoint
CREATE TABLE "contact_changes" (
	"account_id" uuid PRIMARY KEY NOT NULL,
	"contacts" jsonb NOT NULL,
	"asked_by" uuid NOT NULL,
	"address" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY NOT NULL,
	"account_id" uuid NOT NULL,
	"church_id" uuid,
	"role" text,
	"name" text NOT NULL,
	"channel" text NOT NULL,
	"recipient" text NOT NULL,
	"language" text NOT NULL,
	"message_purpose" text,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"declined_at" timestamp (3) with time zone,
	CONSTRAINT "invitations_key" UNIQUE NULLS NOT DISTINCT("account_id","church_id")
);
--> statement-breakpoint
CREATE TABLE "known_devices" (
	"account_id" uuid NOT NULL,
	"secret_hash" text NOT NULL,
	"last_used_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "known_devices_account_id_secret_hash_pk" PRIMARY KEY("account_id","secret_hash")
);
--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "invitation_id" uuid;--> statement-breakpoint
ALTER TABLE "church_setups" ADD COLUMN "admin_language" text;--> statement-breakpoint
ALTER TABLE "contact_changes" ADD CONSTRAINT "contact_changes_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "contact_changes" ADD CONSTRAINT "contact_changes_asked_by_accounts_id_fk" FOREIGN KEY ("asked_by") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_church_id_churches_id_fk" FOREIGN KEY ("church_id") REFERENCES "public"."churches"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "known_devices" ADD CONSTRAINT "known_devices_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "invitations_church_id_index" ON "invitations" USING btree ("church_id");--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_invitation_id_invitations_id_fk" FOREIGN KEY ("invitation_id") REFERENCES "public"."invitations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "challenges_invitation_id_index" ON "challenges" USING btree ("invitation_id");--> statement-breakpoint
-- Each account with no password yet was an invitation: one for an admin, or one for each of its churches.
-- One without a link counts as expired.
INSERT INTO invitations (id, account_id, church_id, role, name, channel, recipient, language, expires_at)
SELECT DISTINCT ON (a.id, r.church_id)
  gen_random_uuid(), a.id, r.church_id, r.role_key, coalesce(p.name, ''),
  CASE WHEN a.email IS NULL THEN 'sms' ELSE 'email' END, coalesce(a.email, a.phone), a.language, a.created_at
FROM accounts a
JOIN people p ON p.id = a.person_id
LEFT JOIN account_roles r ON r.account_id = a.id AND r.role_key IN ('administrator', 'treasurer', 'counter', 'viewer')
WHERE a.password_hash IS NULL AND a.status <> 'closed' AND coalesce(a.email, a.phone) IS NOT NULL
  AND (a.kind = 'admin' OR r.church_id IS NOT NULL)
ORDER BY a.id, r.church_id, array_position(ARRAY['administrator', 'treasurer', 'counter', 'viewer'], r.role_key);--> statement-breakpoint
-- Its one live link belongs to the church that invited it last.
UPDATE challenges c SET purpose = 'invitation', account_id = NULL, invitation_id = (
  SELECT i.id FROM invitations i WHERE i.account_id = c.account_id
  ORDER BY (SELECT max(e.at) FROM audit_entries e
    WHERE e.subject_id = i.account_id::text AND e.action = 'church_user.invited' AND e.church_id = i.church_id) DESC NULLS LAST
  LIMIT 1)
WHERE c.purpose = 'password_reset' AND c.account_id IN (SELECT account_id FROM invitations);--> statement-breakpoint
UPDATE invitations i SET expires_at = c.expires_at, channel = c.channel, recipient = c.recipient
FROM challenges c WHERE c.invitation_id = i.id;--> statement-breakpoint
UPDATE invitations i SET message_purpose = m.purpose
FROM (SELECT DISTINCT ON (split_part(purpose, ':', 2)) purpose FROM messages
  WHERE split_part(purpose, ':', 1) IN ('invitation', 'staff_invitation')
  ORDER BY split_part(purpose, ':', 2), created_at DESC) m
WHERE split_part(m.purpose, ':', 2) = i.account_id::text AND i.id IN (SELECT invitation_id FROM challenges);--> statement-breakpoint
-- A demo's logins go on working with a password alone.
INSERT INTO settings (name, value)
SELECT 'security_settings', '{"require_admin_mfa": false, "require_staff_mfa": false}'
WHERE EXISTS (SELECT FROM settings WHERE name = 'origin' AND value->>'kind' = 'demo')
ON CONFLICT (name) DO UPDATE SET value = excluded.value || settings.value;--> statement-breakpoint
-- Elsewhere, saving any other setting stored this one's default too. It stays off only where an admin turned it off.
UPDATE settings SET value = value - 'require_admin_mfa'
WHERE name = 'security_settings'
  AND NOT EXISTS (SELECT FROM settings WHERE name = 'origin' AND value->>'kind' = 'demo')
  AND NOT EXISTS (SELECT FROM audit_entries WHERE subject_id = 'security_settings'
    AND before->>'require_admin_mfa' = 'true' AND after->>'require_admin_mfa' = 'false');--> statement-breakpoint
ALTER TABLE "church_run_items" ADD COLUMN "account" jsonb;--> statement-breakpoint
ALTER TABLE "church_run_items" ADD COLUMN "doubts" jsonb DEFAULT '[]'::jsonb NOT NULL;
