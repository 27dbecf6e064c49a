import { and, ilike, inArray, or, sql } from 'drizzle-orm';
import { listRemittances, type ShownRemittance } from '#common/books/api/remittances.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { atMatchingChurches, atChurchNamed } from '#server/churches/core/search-churches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals, matchEveryWord, withinDays } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import type { Principal } from '#server/platform/principal.ts';
import { remittances } from '../core/tables/returns.ts';
import { churchesById, peopleNamed } from './lookups.ts';
import { remittanceRefusal } from './remit.ts';

export function remittanceListing(
  db: Db,
  churchScope: ChurchScope,
  query: ParsedInput<typeof listRemittances>['query'],
  principal: Principal,
): Listing<ShownRemittance> {
  const { q } = query;
  return {
    table: remittances,
    scope: inChurchScope(remittances, churchScope),
    filter: and(
      equals(remittances.status, query.status),
      equals(remittances.receiverId, query.receiver_id),
      withinDays(remittances.day, query),
    ),
    search: q
      ? {
          anywhere: matchEveryWord(q, (pattern) =>
            or(atChurchNamed(remittances.churchId, pattern), ilike(remittances.reference, pattern)),
          ),
          indexed: async () => [
            await atMatchingChurches(db, remittances.churchId, q),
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
        church: churchSummary(church(row.churchId)),
        receiver: churchSummary(church(row.receiverId)),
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
          confirm: !remittanceRefusal('confirmed', row, principal),
          decline: !remittanceRefusal('declined', row, principal),
          withdraw: !remittanceRefusal('withdrawn', row, principal),
        },
      }));
    },
  };
}
