import { sql } from 'drizzle-orm';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import type { Principal } from '#server/platform/principal.ts';

/**
 * The recipients of an event's message who are attendees and none of our people, by their ids.
 * Their names are given only to a caller who may see that event's attendees.
 */
export async function nameAttendees(
  db: Db,
  { ability }: Principal,
  recipientIds: string[],
): Promise<Map<string, string | null>> {
  if (recipientIds.length === 0) return new Map();
  const rows = await queryRows<{ id: string; event_id: string; name: string }>(
    db,
    sql`select r.id, m.event_id, string_agg(distinct t.name, ', ') as name
      from broadcast_recipients r
      join event_messages m on m.id = r.broadcast_id
      join attendees t on t.event_id = m.event_id and t.phone = r.phone
      where r.id in ${recipientIds} and r.person_id is null
      group by r.id, m.event_id`,
  );
  return new Map(
    rows.map(({ id, event_id, name }) => [
      id,
      ability.can('Event:CanOrganise', { _id: event_id }) ? name : null,
    ]),
  );
}
