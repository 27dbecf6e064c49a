import { and, asc, eq, gt, inArray, sql } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { SettlementDetail } from '#common/payments/api/church-settlements.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import { isPostedUnder } from '#server/books/core/entry-parts.ts';
import { ledgerEntries, ledgerLines } from '#server/books/core/tables/ledger.ts';
import { canAccessRecord } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import type { Heading, PaymentTx } from '../core/purpose.ts';
import { payments, refunds } from '../core/tables/payments.ts';
import { refundDeductions, settlements, type Settlement } from '../core/tables/settlements.ts';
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

type Takings = Pick<TypeRow, 'offering_type_id' | 'gross_minor' | 'fees_minor'> & {
  /** Set for money with no offering type that paid for something, and so may have a heading. */
  payment_id: string | null;
};

/** From the ledger entries of its payments, so that it agrees with every report. */
function readTakings(db: Db, id: string): Promise<Takings[]> {
  return queryRows(
    db,
    sql`select l.offering_type_id,
        case when l.offering_type_id is null and a.state = 'paid' then a.payment_id end as payment_id,
        -coalesce(sum(l.amount_minor) filter (where l.amount_minor < 0), 0)::bigint as gross_minor,
        coalesce(sum(l.amount_minor) filter (where l.amount_minor > 0), 0)::bigint as fees_minor
      from attempts a
      join ledger_entries on ${isPostedUnder(sql`'attempt:' || a.reference`, sql`a.payment_id`)}
      join ledger_lines l on l.entry_id = ledger_entries.id and l.account <> 'gateway_balance'
      where a.settlement_id = ${id} group by 1, 2`,
  );
}

/** Of the payments that a settlement pays out or deducts a refund of. */
async function readHeadings(
  { db, purposes }: PaymentTx,
  id: string,
): Promise<Map<string, Heading>> {
  const paymentIds = sql`(select payment_id from attempts where settlement_id = ${id}
    union select r.payment_id from refund_deductions d join refunds r on r.id = d.refund_id
    where d.settlement_id = ${id})`;
  const found: [string, Heading][] = [];
  for (const purpose of Object.values(purposes))
    for (const entry of (await purpose.headingsOf?.(db, paymentIds)) ?? []) found.push(entry);
  return new Map(found);
}

function nameOf(heading: Heading | undefined): Omit<Heading, 'account'> | undefined {
  return heading && { _id: heading._id, name: heading.name };
}

export async function explainSettlement(
  ctx: PaymentTx,
  settlement: Settlement,
): Promise<SettlementDetail> {
  const { db, clock } = ctx;
  const { id, churchId, status } = settlement;
  const unmatched = status === 'failed' ? [] : settlement.unmatched;
  const shown = showSettlement(settlement, await getChurch(db, churchId), clock.now());
  const takingRows = await readTakings(db, id);
  const refundLines = await db
    .select({ deduction: refundDeductions, payment: payments, line: ledgerLines })
    .from(refundDeductions)
    .innerJoin(refunds, eq(refunds.id, refundDeductions.refundId))
    .innerJoin(payments, eq(payments.id, refunds.paymentId))
    .innerJoin(ledgerEntries, isPostedUnder(sql`'refund:' || ${refunds.id}`, refunds.paymentId))
    .innerJoin(
      ledgerLines,
      and(eq(ledgerLines.entryId, ledgerEntries.id), gt(ledgerLines.amountMinor, 0)),
    )
    .where(eq(refundDeductions.settlementId, id))
    .orderBy(asc(refunds.createdAt), asc(ledgerEntries.source), asc(ledgerLines.position));
  const deductions = [...groupBy(refundLines, (row) => row.deduction.refundId).values()];
  const headingOf = await readHeadings(ctx, id);
  const takings = groupBy(
    takingRows,
    (row) => row.offering_type_id ?? headingOf.get(row.payment_id ?? '')?._id ?? '',
  );
  const partOf = ({ line, payment }: (typeof refundLines)[number]): string => {
    const heading = headingOf.get(payment.id);
    return heading?.account === line.account ? heading._id : (line.offeringTypeId ?? '');
  };
  const parts = deductions.flatMap((rows) =>
    splitByWeights(
      onlyRow(rows).deduction.amountMinor,
      rows.map((row) => row.line.amountMinor),
    ).map((minor, index) => ({
      partId: partOf(onlyRow(rows.slice(index))),
      minor,
    })),
  );

  const partIds = [...takings.keys(), ...parts.map((part) => part.partId)].filter(Boolean);
  const types = await db
    .select()
    .from(offeringTypes)
    .where(inArray(offeringTypes.id, partIds))
    .orderBy(asc(offeringTypes.position));
  const others = new Map([...headingOf.values()].map(({ _id, name }) => [_id, name]));
  const headings: Pick<TypeRow, 'offering_type_id' | 'event_id' | 'names'>[] = [
    ...types.map((type) => ({ offering_type_id: type.id, names: type.names })),
    ...[...others].map(([event_id, en]) => ({ offering_type_id: null, event_id, names: { en } })),
    { offering_type_id: null, names: null },
  ];
  const byType = headings.map((heading): TypeRow => {
    const partId = heading.event_id ?? heading.offering_type_id ?? '';
    const taken = takings.get(partId) ?? [];
    const gross_minor = sum(taken.map((row) => row.gross_minor));
    const fees_minor = sum(taken.map((row) => row.fees_minor));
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
      event: nameOf(headingOf.get(payment.id)),
      reference: payment.reference,
      amount_minor: deduction.amountMinor,
    })),
    // The whole of a reference opens its payer's page, and this one may be another church's.
    unmatched: unmatched.map((each) =>
      each.problem === 'unknown'
        ? { ...each, reference: each.reference.replace(/^(\w{12})\w{8}(?=-\d+$)/u, '$1…') }
        : each,
    ),
  };
}
