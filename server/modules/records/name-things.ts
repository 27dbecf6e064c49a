import { sql } from 'drizzle-orm';
import type { Language } from '#common/languages.ts';
import { queryRows, type Db } from '../../db/database.ts';

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gu;

export function idsIn(value: unknown): string[] {
  return [...new Set(JSON.stringify(value).match(UUID))];
}

/** What people call the things that have these ids. One that is gone has its last name in the audit trail. */
export async function nameThings(
  db: Db,
  ids: string[],
  language: Language,
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await queryRows<{ id: string; name: string }>(
    db,
    sql`select id, name from (
        select value::uuid as id from jsonb_array_elements_text(${JSON.stringify(ids)}::text::jsonb)
      ) wanted, lateral (select coalesce(
        (select c.name from churches c where c.id = wanted.id),
        (select p.name from accounts a join people p on p.id = a.person_id where a.id = wanted.id),
        (select p.name from people p where p.id = wanted.id),
        (select p.reference from payments p where p.id = wanted.id),
      (select p.reference from refunds r join payments p on p.id = r.payment_id where r.id = wanted.id),
      (select p.reference from disputes d join payments p on p.id = d.payment_id where d.id = wanted.id),
      (select b.reference from bookings b where b.id = wanted.id),
      (select t.name from attendees t where t.id = wanted.id),
      (select k.name || ', ' || r.name from event_rooms r join event_blocks k on k.id = r.block_id where r.id = wanted.id),
        (select coalesce(t.names->>${language}, t.names->>'en') from offering_types t where t.id = wanted.id),
        (select s.gateway_settlement_id from settlements s where s.id = wanted.id),
        (select a.name from applications a where a.id = wanted.id),
        (select r.name from regions r where r.id = wanted.id),
        (select t.subject from tickets t where t.id = wanted.id),
        (select coalesce(e.after, e.before)->>'name' from audit_entries e
          where e.subject_id = wanted.id::text and coalesce(e.after, e.before)->>'name' is not null
          order by e.at desc limit 1)
      ) as name offset 0) found where name is not null`,
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}
