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
CREATE INDEX "attempts_uncompared" ON "attempts" USING btree ("paid_at") WHERE "attempts"."uncompared";