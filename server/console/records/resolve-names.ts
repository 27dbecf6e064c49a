import { sql, type SQL } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { isGrantedFor, mayNameAccount, mayNamePerson } from './name-visibility.ts';

export type Reader = Pick<SignedInCaller, 'principal' | 'language'>;

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gu;

export function idsIn(value: unknown): string[] {
  return [...new Set(JSON.stringify(value).match(UUID))];
}

/**
 * The display names of the records with these ids, as far as the caller may list them. One that is
 * gone has its last name in the audit trail.
 */
export async function resolveNames(
  db: Db,
  { principal, language }: Reader,
  ids: string[],
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const may = (grant: Grant, id: string): SQL => isGrantedFor(principal, grant, sql.raw(id));
  const rows = await queryRows<{ id: string; name: string }>(
    db,
    sql`select id, name from (
        select value::uuid as id from jsonb_array_elements_text(${JSON.stringify(ids)}::text::jsonb)
      ) wanted, lateral (select coalesce(
        (select c.name from churches c where c.id = wanted.id),
        (select p.name from accounts a join people p on p.id = a.person_id
          where a.id = wanted.id and ${mayNameAccount(principal, sql`a.id`)}),
        (select p.name from people p where p.id = wanted.id and ${mayNamePerson(principal, sql`p.id`)}),
        (select r.name from roll_entries r where r.id = wanted.id and ${mayNamePerson(principal, sql`r.person_id`)}),
        (select p.reference from payments p where ${may('Gift:CanView', 'p.id')} and p.id = coalesce(
          (select payment_id from refunds where id = wanted.id),
          (select payment_id from disputes where id = wanted.id), wanted.id)),
        (select g.reference from gifts g where g.id = wanted.id and ${may('Gift:CanView', 'g.id')}),
        (select b.reference from bookings b where b.id = wanted.id and ${may('Event:CanOrganise', 'b.event_id')}),
        (select t.name from attendees t join bookings b on b.id = t.booking_id where t.id = wanted.id
          and (${may('Event:CanOrganise', 'b.event_id')} or ${may('Event:CanCheckIn', 'b.event_id')})),
        (select k.name || ', ' || r.name from event_rooms r join event_blocks k on k.id = r.block_id where r.id = wanted.id),
        (select coalesce(t.names->>${language}, t.names->>'en') from offering_types t where t.id = wanted.id),
        (select s.gateway_settlement_id from settlements s where s.id = wanted.id and ${may('Settlement:CanView', 's.id')}),
        (select a.name from applications a where a.id = wanted.id and ${may('Church:CanView', 'a.id')}),
        (select r.name from regions r where r.id = wanted.id),
        (select t.subject from tickets t where t.id = wanted.id and ${may('SupportTicket:CanView', 't.id')}),
        (select coalesce(e.after, e.before)->>'name' from audit_entries e
          where e.subject_id = wanted.id::text and coalesce(e.after, e.before)->>'name' is not null
          order by e.at desc limit 1)
      ) as name offset 0) found where name is not null`,
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** The names that admins gave to roles and policies, removed ones too. `place` is where shipped ones have their words. */
export function resolveRoleAndPolicyNames(
  db: Db,
): Promise<{ place: string; key: string; name: string }[]> {
  return queryRows(
    db,
    sql`select place, key, name from (
          select 'access.' || split_part(action, '.', 1) as place, subject_id as key, before->>'name' as name, at
          from audit_entries
          where split_part(action, '.', 1) in ('role', 'policy') and split_part(action, '.', 2) = 'removed'
          union all select 'access.role', key, name, null from roles
          union all select 'access.policy', key, name, null from policies
        ) named where name is not null order by at nulls last`,
  );
}
