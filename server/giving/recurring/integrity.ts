import { sql } from 'drizzle-orm';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';

export const recurringChecks: IntegrityCheck[] = [
  {
    rule: 'Every recurring gift is the one gift of a date, or began its recurring offering',
    offenders: ({ changed }) => sql`
      select g.reference as offender
      from gifts g
      left join plan_periods d on d.gift_id = g.id and d.plan_id = g.plan_id
      left join plans p on p.id = g.plan_id and p.first_gift_id = g.id
      where g.plan_id is not null and d.day is null and p.id is null and ${changed('g.id')}`,
  },
];
