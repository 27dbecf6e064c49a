import { eq, sql } from 'drizzle-orm';
import type { UnmatchedPayment } from '#common/payments/api/church-settlements.ts';
import { dayIn } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { sum } from '#common/platform/money/split.ts';
import { credit, debit, postEntry } from '#server/books/core/post-entry.ts';
import { idsOfPlace, placeOf, placeOn, type Place } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { amountValues, notify } from '#server/identity/core/notify.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { textList } from '#server/platform/db/batches.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { GatewaySettlement, SettledPayment } from '#server/providers/gateway.ts';
import { attempts } from '../core/tables/payments.ts';
import { settlements, type Settlement } from '../core/tables/settlements.ts';
import { explainDeductions } from './explain-deductions.ts';
import { needsReversal, reverseSettlement } from './reverse-settlement.ts';
import { flagsOf, lockSettlements, sourceOf } from './settlement-rules.ts';

type Held = Place & {
  reference: string;
  paidMinor: number;
  feeMinor: number;
  platformMinor: number;
  settlementId: string | null;
  paidOut: boolean;
};

/** The church's own payments among those named, each with the place where it was posted. */
function findHeld(
  db: Db,
  churchId: string,
  currency: string,
  listed: SettledPayment[],
): Promise<Held[]> {
  return queryRows<Held & Record<string, unknown>>(
    db,
    sql`select a.reference, a.paid_minor as "paidMinor", a.fee_minor as "feeMinor",
        p.platform_share_minor as "platformMinor", a.settlement_id as "settlementId",
        s.posted_at is not null as "paidOut", e.church_id as "churchId",
        e.district_id as "districtId", e.area_id as "areaId", e.hq_id as "hqId"
      from attempts a
      join payments p on p.id = a.payment_id
      join ledger_entries e on e.source = 'attempt:' || a.reference
      left join settlements s on s.id = a.settlement_id
      where a.reference in ${textList(listed.map((each) => each.reference))}
        and p.church_id = ${churchId} and a.paid_currency = ${currency}`,
  );
}

function match(
  listed: SettledPayment[],
  held: Held[],
): { matched: Held[]; unmatched: UnmatchedPayment[] } {
  const ours = new Map(held.map((each) => [each.reference, each]));
  const matched: Held[] = [];
  const unmatched: UnmatchedPayment[] = [];
  // A row can come twice when pages shift under the reader.
  for (const { reference, amountMinor, feeMinor } of new Map(
    listed.map((each) => [each.reference, each]),
  ).values()) {
    const own = ours.get(reference);
    if (own && !own.paidOut && own.paidMinor === amountMinor) {
      matched.push(own);
      continue;
    }
    const known = own?.paidOut ? 'already_settled' : 'amount_differs';
    unmatched.push({
      reference,
      amount_minor: amountMinor,
      fee_minor: feeMinor,
      problem: own ? known : 'unknown',
    });
  }
  return { matched, unmatched };
}

function netOf(held: Held[]): number {
  return sum(held.map((each) => each.paidMinor - each.feeMinor - each.platformMinor));
}

/** Each payment leaves the balance of the place that it came into, even if its church has since moved. */
async function post(
  tx: LocalContext,
  church: Church,
  settlement: Settlement,
  matched: Held[],
): Promise<void> {
  const { id, currency, day: giftDay, netMinor } = settlement;
  const entry = {
    kind: 'settlement',
    subjectId: id,
    personId: null,
    timeZone: church.timeZone,
    currency,
    method: 'payout',
    giftDay,
  } as const;
  for (const [key, held] of groupBy(matched, (each) => idsOfPlace(each).join(':'))) {
    const lines = [debit('bank', netOf(held)), credit('gateway_balance', netOf(held))];
    await postEntry(tx, {
      ...entry,
      source: sourceOf(settlement, 'settlement', key),
      place: placeOn(onlyRow(held)),
      lines,
    });
  }
  const lackingMinor = netOf(matched) - netMinor;
  const lines = [debit('settlement_differences', lackingMinor), credit('bank', lackingMinor)];
  await postEntry(tx, {
    ...entry,
    source: sourceOf(settlement, 'settlement'),
    place: placeOn(settlement),
    lines,
  });
}

async function warnStaff(tx: LocalContext, church: Church, id: string): Promise<void> {
  const settlement = onlyRow(await tx.db.select().from(settlements).where(eq(settlements.id, id)));
  if (flagsOf(settlement, tx.clock.now()).length === 0) return;
  const values = { ...amountValues(settlement.netMinor, settlement.currency), church: church.name };
  for (const account of await staffOf(tx.db, church.id, 'view_settlements')) {
    await notify(tx, account.id, 'settlement_flagged', {
      values,
      link: `/church/settlements/${id}`,
    });
  }
}

/** Stores a payout with the payments that it lists, posts it once it is paid, and reverses it if it is returned. Safe to repeat. */
export async function recordSettlement(
  tx: LocalContext,
  church: Church,
  found: GatewaySettlement & { currency: Currency },
  listed: SettledPayment[],
): Promise<void> {
  const { db } = tx;
  const { settlementId: gatewaySettlementId, status, currency, netMinor, deductedMinor } = found;
  await lockSettlements(db, church.id);
  const known = await findRow(
    db,
    settlements,
    settlements.gatewaySettlementId,
    gatewaySettlementId,
  );
  if (known && known.churchId !== church.id) return;
  if (known?.postedAt) {
    if (!(await needsReversal(db, known, found))) return;
    await reverseSettlement(tx, church, known);
  }
  const returnedAt = known?.postedAt ? tx.clock.now() : known?.returnedAt;

  const { matched, unmatched } = match(listed, await findHeld(db, church.id, currency, listed));
  const grossMinor = sum(matched.map((each) => each.paidMinor));
  const facts = {
    status,
    day: dayIn(found.date, church.timeZone),
    currency,
    netMinor,
    deductedMinor,
    paymentCount: matched.length,
    grossMinor,
    feesMinor: grossMinor - netOf(matched),
    unmatched,
    unmatchedMinor: sum(unmatched.map((each) => each.amount_minor - each.fee_minor)),
    postedAt: status === 'paid' ? tx.clock.now() : null,
    returnedAt: status === 'failed' ? returnedAt : null,
    watched: status === 'pending' || status === 'processing',
    // What was looked into is not what the gateway now says.
    ...(known && (known.status !== status || known.netMinor !== netMinor) && { reviewedFlags: [] }),
  };
  const id = known?.id ?? tx.ids.uuid();
  const settlement = onlyRow(
    await db
      .insert(settlements)
      .values({
        ...facts,
        ...placeOn(known ?? (await placeOf(db, church.id))),
        id,
        gatewaySettlementId,
      })
      .onConflictDoUpdate({ target: settlements.id, set: facts })
      .returning(),
  );

  if (known)
    await db.update(attempts).set({ settlementId: null }).where(eq(attempts.settlementId, id));
  // A payout that failed holds nothing: its payments wait for the next.
  if (status !== 'failed') {
    await db
      .update(attempts)
      .set({ settlementId: id })
      .where(sql`${attempts.reference} in ${textList(matched.map((each) => each.reference))}`);
  }
  if (status === 'paid') {
    await post(tx, church, settlement, matched);
    if (deductedMinor > 0) await explainDeductions(tx, church);
  }
  await recordAudit(tx, {
    action: 'settlement.recorded',
    subjectId: id,
    churchId: church.id,
    before: known && { status: known.status },
    after: { status, net_minor: netMinor, currency },
  });
  if (!settlement.watched) await warnStaff(tx, church, id);
  await publishToChurches(tx, idsOfPlace(settlement));
  await publishChange(tx, 'church', 'admins');
}
