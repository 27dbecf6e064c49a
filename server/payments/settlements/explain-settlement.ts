import { and, asc, eq, gt, inArray, sql } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { SettlementDetail } from '#common/payments/api/church-settlements.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import { ledgerEntries, ledgerLines } from '#server/books/core/tables/ledger.ts';
import { canAccessRecord } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { eventsOfPayments } from '#server/events/core/name-bookings.ts';
import { events } from '#server/events/core/tables/events.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { payments, refunds } from '../core/tables/payments.ts';
import { refundDeductions, settlements, type Settlement } from '../core/tables/settlements.ts';
import { ENTRY_OF_REFUND } from './explain-deductions.ts';
import { showSettlement } from './list-settlements.ts';
import { reviewedPart } from './settlement-rules.ts';

type TypeRow = SettlementDetail['by_type'][number];

export async function getAuthorizedSettlement(
  db: Db,
  principal: Principal,
  grant: Grant,
  id: string,
  churchId?: string,
): Promise<Settlement> {
  const [settlement] = await db.select().from(settlements).where(eq(settlements.id, id));
  if (!settlement || !canAccessRecord(principal, grant, settlement, churchId))
    throw new ApiError('settlement_not_found', { field: 'id' });
  return settlement;
}

/** From the ledger entries of its payments, so that it agrees with every report. */
function takingsByType(
  db: Db,
  id: string,
): Promise<(Pick<TypeRow, 'gross_minor' | 'fees_minor'> & { part_id: string | null })[]> {
  return queryRows(
    db,
    sql`select coalesce(l.offering_type_id, b.event_id) as part_id,
        -coalesce(sum(l.amount_minor) filter (where l.amount_minor < 0), 0)::bigint as gross_minor,
        coalesce(sum(l.amount_minor) filter (where l.amount_minor > 0), 0)::bigint as fees_minor
      from attempts a
      join ledger_entries e on e.source = 'attempt:' || a.reference
      join ledger_lines l on l.entry_id = e.id and l.account <> 'gateway_balance'
            left join bookings b on b.id = a.payment_id and a.state = 'paid'
      where a.settlement_id = ${id} group by 1`,
  );
}

export async function explainSettlement(
  { db, clock }: LocalContext,
  settlement: Settlement,
): Promise<SettlementDetail> {
  const { id, churchId, status } = settlement;
  const unmatched = status === 'failed' ? [] : settlement.unmatched;
  const shown = showSettlement(settlement, await getChurch(db, churchId), clock.now());
  const takings = await takingsByType(db, id);
  const refundLines = await db
    .select({ deduction: refundDeductions, payment: payments, line: ledgerLines })
    .from(refundDeductions)
    .innerJoin(refunds, eq(refunds.id, refundDeductions.refundId))
    .innerJoin(payments, eq(payments.id, refunds.paymentId))
    .innerJoin(ledgerEntries, ENTRY_OF_REFUND)
    .innerJoin(
      ledgerLines,
      and(eq(ledgerLines.entryId, ledgerEntries.id), gt(ledgerLines.amountMinor, 0)),
    )
    .where(eq(refundDeductions.settlementId, id))
    .orderBy(asc(refunds.createdAt), asc(ledgerLines.position));
  const deductions = [...groupBy(refundLines, (row) => row.deduction.refundId).values()];
  const eventOf = await eventsOfPayments(
    db,
    refundLines.map(({ payment }) => payment.id),
  );
  const partOf = ({ line, payment }: (typeof refundLines)[number]): string | null =>
    line.account === 'event_fees' ? (eventOf.get(payment.id)?._id ?? null) : line.offeringTypeId;
  const parts = deductions.flatMap((rows) =>
    splitByWeights(
      onlyRow(rows).deduction.amountMinor,
      rows.map((row) => row.line.amountMinor),
    ).map((minor, index) => ({
      partId: partOf(onlyRow(rows.slice(index))),
      minor,
    })),
  );

  const partIds = [
    ...takings.map((row) => row.part_id),
    ...parts.map((part) => part.partId),
  ].filter((each) => each !== null);
  const types = await db
    .select()
    .from(offeringTypes)
    .where(inArray(offeringTypes.id, partIds))
    .orderBy(asc(offeringTypes.position));
  const held = await db
    .select()
    .from(events)
    .where(inArray(events.id, partIds))
    .orderBy(asc(events.startDay));
  const headings: Pick<TypeRow, 'offering_type_id' | 'event_id' | 'names'>[] = [
    ...types.map((type) => ({ offering_type_id: type.id, names: type.names })),
    ...held.map((event) => ({
      offering_type_id: null,
      event_id: event.id,
      names: { en: event.name },
    })),
    { offering_type_id: null, names: null },
  ];
  const byType = headings.map((heading): TypeRow => {
    const partId = heading.event_id ?? heading.offering_type_id;
    const { gross_minor = 0, fees_minor = 0 } = takings.find((row) => row.part_id === partId) ?? {};
    const refunds_minor = sum(
      parts.filter((part) => part.partId === partId).map((part) => part.minor),
    );
    return {
      ...heading,
      gross_minor,
      fees_minor,
      refunds_minor,
      net_minor: gross_minor - fees_minor - refunds_minor,
    };
  });
  return {
    ...shown,
    version: versionOf(reviewedPart(settlement, clock.now())),
    by_type: byType.filter((row) => row.gross_minor !== 0 || row.refunds_minor !== 0),
    refunds: deductions.map(onlyRow).map(({ deduction, payment }) => ({
      refund_id: deduction.refundId,
      gift_id: payment.id,
      event: eventOf.get(payment.id),
      reference: payment.reference,
      amount_minor: deduction.amountMinor,
    })),
    // The whole of a reference opens its gift's page, and this one may be another church's.
    unmatched: unmatched.map((each) =>
      each.problem === 'unknown'
        ? { ...each, reference: each.reference.replace(/^(\w{12})\w{8}(?=-\d+$)/u, '$1…') }
        : each,
    ),
  };
}
