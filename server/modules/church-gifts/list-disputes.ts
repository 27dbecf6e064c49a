import { asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { DisputeStatus, ShownDispute } from '#common/api/church-transactions.ts';
import type { Db } from '../../db/database.ts';
import { equals } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import { nameChurch } from '../churches/find-church.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { churches } from '../churches/tables.ts';
import { eventsOfPayments } from '../events/name-bookings.ts';
import { disputes, payments } from '../payments/tables.ts';

export async function loadDisputes(db: Db, where: SQL): Promise<ShownDispute[]> {
  const rows = await db
    .select({ dispute: disputes, payment: payments, church: churches })
    .from(disputes)
    .innerJoin(payments, eq(payments.id, disputes.paymentId))
    .innerJoin(churches, eq(churches.id, disputes.churchId))
    .where(where)
    .orderBy(asc(disputes.openedAt));
  const eventOf = await eventsOfPayments(
    db,
    rows.map(({ payment }) => payment.id),
  );
  return rows.map(({ dispute, payment, church }) => ({
    _id: dispute.id,
    event: eventOf.get(payment.id),
    gift_id: payment.id,
    reference: payment.reference,
    church: nameChurch(church),
    status: dispute.status,
    amount_minor: dispute.amountMinor,
    currency: payment.currency,
    category: dispute.category,
    due_at: dispute.dueAt?.toISOString() ?? null,
    opened_at: dispute.openedAt.toISOString(),
    resolved_at: dispute.resolvedAt?.toISOString() ?? null,
  }));
}

export function disputeListing(
  db: Db,
  reach: Reach | null,
  wanted?: DisputeStatus,
): Listing<ShownDispute> {
  const { status, dueAt, openedAt } = disputes;
  // The rest count backwards from far in the future, so one key puts them last and newest first.
  const key = sql`(case when ${status} = 'open' then extract(epoch from coalesce(${dueAt}, ${openedAt})) else 1e12 - extract(epoch from ${openedAt}) end)`;
  return {
    table: disputes,
    scope: inReach(disputes, reach),
    filter: equals(status, wanted),
    order: { key, descending: false },
    load: (ids) => loadDisputes(db, inArray(disputes.id, ids)),
  };
}
