ALTER TABLE "gifts" ADD COLUMN "tithe_months" text[];--> statement-breakpoint
ALTER TABLE "offering_types" ADD COLUMN "is_tithe" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A tithe is known by its name in any language, so one that was renamed in English is found too.
UPDATE offering_types SET is_tithe = true WHERE EXISTS (SELECT FROM jsonb_each_text(names)
  WHERE btrim(value) ~* '^(tithes?|tithing|zehnte[nr]?|d[iîÎ]mes?|d[iíÍ]zimos?)$');
