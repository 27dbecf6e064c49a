import { asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { ShownDispute } from '#common/giving/api/church-transactions.ts';
import type { DisputeStatus } from '#common/payments/api/refunds.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { eventsOfPayments } from '#server/events/core/event-store.ts';
import { disputes, payments } from '#server/payments/core/tables/payments.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';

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
    church: churchSummary(church),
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
  churchScope: ChurchScope | null,
  wanted?: DisputeStatus,
): Listing<ShownDispute> {
  const { status, dueAt, openedAt } = disputes;
  // The rest count backwards from far in the future, so one key puts them last and newest first.
  const key = sql`(case when ${status} = 'open' then extract(epoch from coalesce(${dueAt}, ${openedAt})) else 1e12 - extract(epoch from ${openedAt}) end)`;
  return {
    table: disputes,
    scope: inChurchScope(disputes, churchScope),
    filter: equals(status, wanted),
    order: { key, descending: false },
    load: (ids) => loadDisputes(db, inArray(disputes.id, ids)),
  };
}
