import { sql } from 'drizzle-orm';
import { sum } from '#common/platform/money/split.ts';
import { paidOutBy } from '#sandbox/paystack/payouts.ts';
import type { Payout, World } from '#sandbox/world.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';

type Balance = { subaccount: string; account: string; minor: number };
type Posted = { id: string; subaccount: string; status: string; bank: number; unmatched: number };

const BALANCES = sql`
  select c.subaccount_code as subaccount, l.account, sum(l.amount_minor)::bigint as minor
  from ledger_entries e join ledger_lines l on l.entry_id = e.id join churches c on c.id = e.church_id
  group by 1, 2`;

const POSTED = sql`
  select s.gateway_settlement_id as id, c.subaccount_code as subaccount, s.status,
    jsonb_array_length(s.unmatched) as unmatched,
    (select coalesce(sum(l.amount_minor), 0)::bigint from ledger_entries e join ledger_lines l on l.entry_id = e.id
      where e.subject_id = s.id and l.account = 'bank') as bank
  from settlements s join churches c on c.id = s.church_id`;

/** A church's accounts, by the gateway's records alone. */
function balancesAtGateway(world: World, subaccount: string | null): Record<string, number> {
  const paid = world.transactions.filter(
    (each) => each.subaccount === subaccount && each.paidAt !== null,
  );
  const ids = new Set(paid.map(({ id }) => id));
  const refunds = world.refunds.filter(
    ({ status, transactionId }) => status === 'processed' && ids.has(transactionId),
  );
  const payouts = world.payouts.filter(
    (each) => each.subaccount === subaccount && each.status === 'success',
  );
  const takenMinor = sum(
    paid.map((each) => each.amount - (each.fees ?? 0) - each.transactionCharge),
  );
  const bankMinor = sum(payouts.map(paidOutBy));
  const shortMinor = sum(payouts.map(({ shortBy }) => shortBy));
  return {
    bank: bankMinor,
    settlement_differences: shortMinor,
    gateway_balance: takenMinor - sum(refunds.map(({ amount }) => amount)) - bankMinor - shortMinor,
  };
}

function faultOf(payout: Payout, posted: Posted | undefined): string | undefined {
  const wasPaid = payout.status === 'success';
  const [status, bankMinor] = wasPaid ? ['paid', paidOutBy(payout)] : [payout.status, 0];
  if (!posted) return `is ${status}, and there is no record of it`;
  if (posted.subaccount !== payout.subaccount) return 'went to another church';
  if (posted.status !== status || posted.bank !== bankMinor)
    return `is ${status} with ${bankMinor} in the bank, and we say ${posted.status} with ${posted.bank}`;
  return wasPaid && posted.unmatched > 0 ? 'has payments that were not matched' : undefined;
}

/** Holds each payout, and each church's bank and gateway balances, against the gateway's records. */
export async function judgePayouts(db: Db, world: World): Promise<string[]> {
  const problems: string[] = [];
  const posted = new Map((await queryRows<Posted>(db, POSTED)).map((row) => [row.id, row]));
  for (const payout of world.payouts) {
    const fault = faultOf(payout, posted.get(String(payout.id)));
    if (fault) problems.push(`Paid out once: payout ${payout.id} to ${payout.subaccount} ${fault}`);
  }

  const balances = await queryRows<Balance>(db, BALANCES);
  for (const subaccount of new Set(world.transactions.map((each) => each.subaccount))) {
    for (const [account, minor] of Object.entries(balancesAtGateway(world, subaccount))) {
      const ours = balances.find((row) => row.subaccount === subaccount && row.account === account);
      if ((ours?.minor ?? 0) !== minor)
        problems.push(
          `Balances equal: the ${account} of ${subaccount} is ${minor}, and we say ${ours?.minor ?? 0}`,
        );
    }
  }
  return problems;
}
