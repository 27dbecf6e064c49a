import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';

export const rollChecks: IntegrityCheck[] = [
  {
    rule: 'Whoever was merged leads straight to a person who was not, and is on no roll',
    offenders: sql`
        select p.id::text as offender from people p join people survivor on survivor.id = p.merged_into_id
        where survivor.merged_into_id is not null or exists (select from roll_entries r where r.person_id = p.id)`,
  },
];
