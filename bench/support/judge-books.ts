import { sql } from 'drizzle-orm';
import { groupBy } from '#common/platform/group-by.ts';
import { sum } from '#common/platform/money/split.ts';
import type { Transaction, World } from '#sandbox/world.ts';
import { INTEGRITY_CHECKS } from '#server/app.ts';
import { openFlags } from '#server/payments/core/owed-back.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { referenceOf, type Intent, type Intents } from './intents.ts';

export interface Booked extends Record<string, unknown> {
  id: string;
  reference: string;
  status: string;
  subaccount: string;
  /** By account, and for giving also by offering type. */
  balances: Record<string, number> | null;
  flags: number;
}

export interface Verdict {
  /** Each begins with the invariant that it breaks. */
  problems: string[];
  paid: number;
  /** Payments beyond a gift's first. */
  secondPayments: number;
}

/** Whether it holds, and what is wrong if not. */
export type Rule = [boolean, string];

export const brokenOf = (rules: Rule[]): string[] =>
  rules.filter(([holds]) => !holds).map(([, fault]) => fault);

/** What our books say of each payment. */
export const PAYMENTS = sql`
  select p.id, p.reference, p.status, c.subaccount_code as subaccount, b.balances, coalesce(f.flags, 0) as flags
  from payments p join churches c on c.id = p.church_id
  left join (
    select subject_id, jsonb_object_agg(name, minor) as balances from (
      select e.subject_id, n.name, sum(l.amount_minor) as minor
      from ledger_entries e join ledger_lines l on l.entry_id = e.id,
        unnest(array[l.account, case l.account when 'giving' then l.offering_type_id::text end]) n (name)
      where n.name is not null group by 1, 2
    ) sums group by 1
  ) b on b.subject_id = p.id
  left join (select payment_id, count(*) as flags from payment_flags group by 1) f on f.payment_id = p.id`;

/** With the gift's own status and church, which are those that its giver sees. */
const GIFTS = sql`
  select p.id, g.reference, g.status, c.subaccount_code as subaccount, p.balances, p.flags,
    coalesce(m.receipts, 0) as receipts
  from gifts g join (${PAYMENTS}) p on p.id = g.id join churches c on c.id = g.church_id
  left join (select purpose, count(*) as receipts from messages group by 1) m on m.purpose = 'receipt:' || g.id
  order by g.reference`;

const GIFT_INCOME = ['giving', 'covered_fees'];

const isGiven = ({ status }: Booked): boolean => status === 'success' || status === 'refunded';
const balanceOf = ({ balances }: Booked, ...names: string[]): number =>
  sum(names.map((name) => balances?.[name] ?? 0));

/** The rules for the money of a gift or a booking, given only what its payer meant and what the gateway did. */
export function moneyRules(
  meant: { totalMinor: number; subaccount: string; income: string[] },
  booked: Booked,
  paid: Transaction[],
  refundedOf: (transaction: Transaction) => number,
): Rule[] {
  const balance = (name: string): number => balanceOf(booked, name);
  const netOf = (each: Transaction): number => each.amount - refundedOf(each);
  const sound = paid.filter(({ amount }) => amount === meant.totalMinor);
  const [netMinor, feeMinor] = [sum(paid.map(netOf)), sum(paid.map(({ fees }) => fees ?? 0))];
  const keptMinor = -balanceOf(booked, ...meant.income);
  const wasGiven = isGiven(booked);

  return [
    [sound.length === 0 || wasGiven, `None lost: it was paid, and is ${booked.status}`],
    [
      !['pending', 'awaiting_giver'].includes(booked.status),
      `None lost: it is still ${booked.status}`,
    ],
    [sound.length > 0 || !wasGiven, 'Books equal: it counts as given, and was not paid'],
    [
      [...paid, booked].every(({ subaccount }) => subaccount === meant.subaccount),
      'Books equal: it went to another church',
    ],
    [
      balance('gateway_balance') === netMinor - feeMinor && balance('gateway_fees') === feeMinor,
      `Books equal: the gateway holds ${netMinor - feeMinor} after ${feeMinor} in fees, and we say ${balance('gateway_balance')} after ${balance('gateway_fees')}`,
    ],
    [
      sound.length === 0 ? keptMinor === 0 : sound.some((each) => netOf(each) === keptMinor),
      `Books equal: the church keeps ${keptMinor}, which is not what is left of one payment`,
    ],
    [
      -balance('owed_back') === netMinor - keptMinor &&
        booked.flags === paid.length - Number(wasGiven),
      'Books equal: money beyond one payment is not all owed back and flagged',
    ],
  ];
}

function faultsOf(
  { totalMinor, assembly, lines }: Intent,
  booked: Booked & { receipts: number },
  paid: Transaction[],
  refundedOf: (transaction: Transaction) => number,
): string[] {
  const meant = { totalMinor, subaccount: assembly.subaccount, income: GIFT_INCOME };
  return brokenOf([
    ...moneyRules(meant, booked, paid, refundedOf),
    [booked.receipts === Number(isGiven(booked)), `None lost: it has ${booked.receipts} receipts`],
    [
      -balanceOf(booked, ...GIFT_INCOME) !== totalMinor ||
        lines.every((line) => -balanceOf(booked, line.offering_type_id) === line.amount_minor),
      'Books equal: its offering types did not get what was meant for them',
    ],
  ]);
}

/** Holds our books against the gateway's records and the givers' intents, once all has come to rest. */
export async function judgeBooks(
  db: Db,
  world: Pick<World, 'transactions' | 'refunds'>,
  intents: Intents,
): Promise<Verdict> {
  const problems: string[] = [];
  const rows = await queryRows<Booked & { receipts: number }>(db, GIFTS);
  const unclaimed = new Map(rows.map((row) => [row.reference, row]));
  const charges = groupBy(world.transactions, (each) => intents.of(each));
  const refunds = groupBy(
    world.refunds.filter(({ status }) => status === 'processed'),
    (each) => each.transactionId,
  );
  const refundedOf = ({ id }: Transaction): number =>
    sum((refunds.get(id) ?? []).map(({ amount }) => amount));
  const verdict = { problems, paid: 0, secondPayments: 0 };

  for (const stray of charges.get(undefined) ?? [])
    problems.push(
      `Charged once: nobody meant to give ${stray.requestedAmount} (${stray.reference})`,
    );

  for (const intent of intents.all) {
    const own = charges.get(intent) ?? [];
    const paid = own.filter(({ paidAt }) => paidAt !== null);
    verdict.paid += Math.min(paid.length, 1);
    verdict.secondPayments += Math.max(paid.length - 1, 0);
    const references = new Set([
      ...own.map(referenceOf),
      ...(intent.reference ? [intent.reference] : []),
    ]);
    const [reference] = references;
    const booked = unclaimed.get(reference ?? '');
    unclaimed.delete(reference ?? '');

    const faults = booked ? faultsOf(intent, booked, paid, refundedOf) : [];
    if (references.size > 1) faults.push('Charged once: it became two gifts');
    if (reference && !booked) faults.push('None lost: there is no record of it');
    if (intent.mustBeCharged && intent.cancelledAtMs === undefined && own.length === 0)
      faults.push('None lost: the gateway was never asked for it');
    problems.push(
      ...faults.map((fault) => `${fault} (${reference ?? 'a gift'} of ${intent.totalMinor})`),
    );
  }

  for (const { reference, kind, paymentId } of await openFlags(db))
    if (!paymentId) problems.push(`Books equal: ${reference} is flagged as ${kind}`);

  // A recurring offering that was stopped may leave a gift that nobody ever saw.
  for (const { reference, status } of unclaimed.values())
    if (status !== 'cancelled' && status !== 'failed')
      problems.push(`Books equal: nobody meant to give ${reference}, which is ${status}`);
  for (const { rule, offenderCount, examples } of await runIntegrityChecks(db, INTEGRITY_CHECKS))
    if (offenderCount > 0) problems.push(`Ledger check: ${rule} (${examples.join(', ')})`);
  return verdict;
}
