import { and, asc, eq, gt, inArray, sql } from 'drizzle-orm';
import type { Grant } from '#common/access/permissions.ts';
import type { SettlementDetail } from '#common/api/church-settlements.ts';
import { groupBy } from '#common/group-by.ts';
import { splitByWeights, sum } from '#common/money/split.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import { versionOf } from '../../lists/versions.ts';
import type { Principal } from '../../principal.ts';
import { getChurch } from '../churches/find-church.ts';
import { reachesRecord } from '../churches/reach.ts';
import { ledgerEntries, ledgerLines } from '../ledger/tables.ts';
import { offeringTypes } from '../offering-types/tables.ts';
import { payments, refunds } from '../payments/tables.ts';
import { ENTRY_OF_REFUND } from './explain-deductions.ts';
import { showSettlement } from './list-settlements.ts';
import { reviewedPart } from './settlement-rules.ts';
import { refundDeductions, settlements, type Settlement } from './tables.ts';

type TypeRow = SettlementDetail['by_type'][number];

export async function getSettlementInReach(
  db: Db,
  principal: Principal,
  grant: Grant,
  id: string,
  churchId?: string,
): Promise<Settlement> {
  const [settlement] = await db.select().from(settlements).where(eq(settlements.id, id));
  if (!settlement || !reachesRecord(principal, grant, settlement, churchId))
    throw new ApiError('settlement_not_found', { field: 'id' });
  return settlement;
}

/** From the ledger entries of its payments, so that it agrees with every report. */
function takingsByType(
  db: Db,
  id: string,
): Promise<Pick<TypeRow, 'offering_type_id' | 'gross_minor' | 'fees_minor'>[]> {
  return queryRows(
    db,
    sql`select l.offering_type_id,
        -coalesce(sum(l.amount_minor) filter (where l.amount_minor < 0), 0)::bigint as gross_minor,
        coalesce(sum(l.amount_minor) filter (where l.amount_minor > 0), 0)::bigint as fees_minor
      from attempts a
      join ledger_entries e on e.source = 'attempt:' || a.reference
      join ledger_lines l on l.entry_id = e.id and l.account <> 'gateway_balance'
      where a.settlement_id = ${id} group by 1`,
  );
}

export async function explainSettlement(
  { db, clock }: LocalContext,
  settlement: Settlement,
): Promise<SettlementDetail> {
  const { id, churchId, unmatched } = settlement;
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
  const parts = deductions.flatMap((rows) =>
    splitByWeights(
      onlyRow(rows).deduction.amountMinor,
      rows.map((row) => row.line.amountMinor),
    ).map((minor, index) => ({
      typeId: rows[index]?.line.offeringTypeId ?? null,
      minor,
    })),
  );
  // Until it is paid, nothing says which refunds it will deduct.
  parts.push({ typeId: null, minor: shown.refunds_minor - settlement.refundsMinor });

  const typeIds = [
    ...takings.map((row) => row.offering_type_id),
    ...parts.map((part) => part.typeId),
  ].filter((each) => each !== null);
  const types = await db
    .select()
    .from(offeringTypes)
    .where(inArray(offeringTypes.id, typeIds))
    .orderBy(asc(offeringTypes.position));
  const byType = [...types, { id: null, names: null }].map(({ id: typeId, names }): TypeRow => {
    const { gross_minor = 0, fees_minor = 0 } =
      takings.find((row) => row.offering_type_id === typeId) ?? {};
    const refunds_minor = sum(
      parts.filter((part) => part.typeId === typeId).map((part) => part.minor),
    );
    return {
      offering_type_id: typeId,
      names,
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
