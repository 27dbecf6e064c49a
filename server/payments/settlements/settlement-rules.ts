import { and, inArray, isNotNull, isNull, sql, type SQL } from 'drizzle-orm';
import { SETTLEMENT_FLAGS, type SettlementFlag } from '#common/payments/api/church-settlements.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { attempts } from '../core/tables/payments.ts';
import { isIrregular, settlements, type Settlement } from '../core/tables/settlements.ts';

/** A payout is due the next working day. This leaves room for a weekend and a holiday. */
export const OVERDUE_DAYS = 5;

/** How long after its date a paid settlement is asked about, in case the bank returns it. */
export const RETURNABLE_DAYS = 30;

/** Changes to one church's settlements and deductions take turns. */
export function lockSettlements(tx: Db, churchId: string): Promise<void> {
  return lockKey(tx, `settlements:${churchId}`);
}

/** Each cause is posted once, and a settlement that was reversed may be posted again. */
export function sourceOf(
  { id, reversalCount }: Settlement,
  what: 'settlement' | 'deduction',
  ...parts: string[]
): string {
  return [what, reversalCount === 0 ? id : `${id}#${reversalCount}`, ...parts].join(':');
}

function overdueUpTo(now: Date): string {
  return addDays(dayIn(now, 'UTC'), -OVERDUE_DAYS);
}

/** Until it is paid, a deduction is taken on trust. */
export function refundsMinorOf({ postedAt, refundsMinor, deductedMinor }: Settlement): number {
  return postedAt === null ? deductedMinor : refundsMinor;
}

export function differenceMinorOf(settlement: Settlement): number {
  const { netMinor, grossMinor, feesMinor, unmatchedMinor } = settlement;
  return netMinor - (grossMinor - feesMinor - refundsMinorOf(settlement) + unmatchedMinor);
}

export function flagsOf(settlement: Settlement, now: Date): SettlementFlag[] {
  const { status, unmatched, day } = settlement;
  if (status === 'failed') return ['failed'];
  const differenceMinor = differenceMinorOf(settlement);
  const raised = {
    unmatched: unmatched.length > 0 || differenceMinor > 0,
    short: differenceMinor < 0,
    overdue: status !== 'paid' && day <= overdueUpTo(now),
    failed: false,
  };
  return SETTLEMENT_FLAGS.filter((flag) => raised[flag]);
}

/** Whether it has a flag that no admin has looked into. */
export function needsReview(settlement: Settlement, now: Date): boolean {
  return flagsOf(settlement, now).some((flag) => !settlement.reviewedFlags.includes(flag));
}

/** What a review is about, and what it changes. */
export function reviewedPart(settlement: Settlement, now: Date): object {
  return {
    flags: flagsOf(settlement, now),
    netMinor: settlement.netMinor,
    note: settlement.reviewNote,
  };
}

/** Settlements whose money is still to reach the bank. */
export const IS_OPEN = inArray(settlements.status, ['pending', 'processing']);

/** The settlements that `needsReview` finds. */
export function isFlagged(now: Date): SQL {
  const { status, unmatched, day, netMinor, grossMinor, feesMinor, refundsMinor, deductedMinor } =
    settlements;
  const difference = sql`(${netMinor} - ${grossMinor} + ${feesMinor} - ${settlements.unmatchedMinor}
    + case when ${status} = 'paid' then ${refundsMinor} else ${deductedMinor} end)`;
  const raised: Record<SettlementFlag, SQL> = {
    failed: sql`${status} = 'failed'`,
    unmatched: sql`${status} <> 'failed' and (${unmatched} <> '[]'::jsonb or ${difference} > 0)`,
    short: sql`${status} <> 'failed' and ${difference} < 0`,
    overdue: sql`${IS_OPEN} and ${day} <= ${overdueUpTo(now)}`,
  };
  const open = SETTLEMENT_FLAGS.map(
    (flag) => sql`(${raised[flag]} and not ${settlements.reviewedFlags} ? ${flag})`,
  );
  return sql`(${isIrregular(settlements)} and (${sql.join(open, sql` or `)}))`;
}

/** Attempts that took money which no settlement holds. */
export const UNSETTLED = and(isNotNull(attempts.paidAt), isNull(attempts.settlementId));
