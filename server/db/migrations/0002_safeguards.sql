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
CREATE INDEX "gifts_by_note" ON "gifts" USING gin (to_tsvector('simple', fold_name("note"))) WHERE "gifts"."note" is not null;
