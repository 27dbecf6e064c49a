import { and, ilike, inArray, or, sql } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import { listRemittances, type ShownRemittance } from '#common/api/remittances.ts';
import type { Db } from '../../db/database.ts';
import { equals, everyWord, withinDays } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { nameChurch } from '../churches/find-church.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { atChurchesFound, atChurchNamed } from '../churches/search-churches.ts';
import { churchesById, peopleNamed } from './name-things.ts';
import { obstacleTo } from './remit.ts';
import { remittances } from './tables.ts';

export function remittanceListing(
  db: Db,
  reach: Reach,
  query: ParsedInput<typeof listRemittances>['query'],
  principal: Principal,
): Listing<ShownRemittance> {
  const { q } = query;
  return {
    table: remittances,
    scope: inReach(remittances, reach),
    filter: and(
      equals(remittances.status, query.status),
      equals(remittances.receiverId, query.receiver_id),
      withinDays(remittances.day, query),
    ),
    search: q
      ? {
          anywhere: everyWord(q, (pattern) =>
            or(atChurchNamed(remittances.churchId, pattern), ilike(remittances.reference, pattern)),
          ),
          indexed: async () => [
            await atChurchesFound(db, remittances.churchId, q),
            sql`upper(${remittances.reference}) = ${q.toUpperCase()}`,
          ],
        }
      : undefined,
    order: { key: remittances.day, descending: true },
    async load(ids) {
      const rows = await db.select().from(remittances).where(inArray(remittances.id, ids));
      const church = await churchesById(
        db,
        rows.flatMap((row) => [row.churchId, row.receiverId]),
      );
      const nameOf = await peopleNamed(
        db,
        rows.flatMap((row) => [row.recordedBy, row.decidedBy]),
      );
      return rows.map((row) => ({
        _id: row.id,
        church: nameChurch(church(row.churchId)),
        receiver: nameChurch(church(row.receiverId)),
        currency: row.currency,
        amount_minor: row.amountMinor,
        day: row.day,
        method: row.method,
        reference: row.reference,
        status: row.status,
        recorded_by: nameOf(row.recordedBy),
        decided_by: row.decidedBy && nameOf(row.decidedBy),
        decided_at: row.decidedAt?.toISOString() ?? null,
        reason: row.reason,
        may: {
          confirm: !obstacleTo('confirmed', row, principal),
          decline: !obstacleTo('declined', row, principal),
          withdraw: !obstacleTo('withdrawn', row, principal),
        },
      }));
    },
  };
}
