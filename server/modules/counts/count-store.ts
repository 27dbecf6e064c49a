import { eq, inArray, sql } from 'drizzle-orm';
import type { Grant } from '#common/access/permissions.ts';
import type { AuditVerb } from '#common/audit.ts';
import type { CountSheet } from '#common/counts/sheet.ts';
import { formatDay } from '#common/days.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow, type Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announceToChurches } from '../../live/announce.ts';
import type { Principal } from '../../principal.ts';
import { accounts } from '../accounts/tables.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { reachesRecord } from '../churches/reach.ts';
import type { Church } from '../churches/tables.ts';
import { lockBooks } from '../ledger/closings.ts';
import { amountValues, type Notice } from '../notifications/notify.ts';
import { people } from '../people/tables.ts';
import { refuseOutsider } from './own-church.ts';
import { counts, type Count } from './tables.ts';

export const COUNTING = 'Count:CanCreate';
export const KEEPING_CASH = 'Cash:CanUpdate';

/** What deposits that still stand cover of a row of `counts`. */
export const BANKED_MINOR = sql<number>`(
  select coalesce(sum(p.amount_minor), 0)::bigint
  from deposit_parts p join cash_entries d on d.id = p.entry_id
  where p.count_id = counts.id and d.reversed_by is null)`;
export const LEFT_TO_BANK = sql<number>`(counts.totals->>'to_bank_minor')::bigint - ${BANKED_MINOR}`;

export function countPath(id: string): string {
  return `/church/counts/${id}`;
}

export function isPosted({ status }: Pick<Count, 'status'>): boolean {
  return status === 'confirmed' || status === 'reversed';
}

export function sheetOfCount(count: Count): CountSheet {
  const { day, service, cash, lines, differenceReason, replacesId } = count;
  return {
    day,
    service,
    cash,
    lines,
    difference_reason: differenceReason,
    replaces_id: replacesId ?? undefined,
  };
}

export async function findCount(db: Db, id: string): Promise<Count | undefined> {
  const [count] = await db.select().from(counts).where(eq(counts.id, id));
  return count;
}

/** A church's own staff reach its counts wherever it has moved since. */
export async function getCountInReach(
  db: Db,
  principal: Principal,
  grant: Grant,
  id: string,
): Promise<Count> {
  const count = await findCount(db, id);
  if (!count || !reachesRecord(principal, grant, count)) throw new ApiError('count_not_found');
  return count;
}

/** Every change to a church's counts goes in turn with its books. */
export async function lockOwnCount(
  tx: Db,
  principal: Principal,
  grant: Grant,
  id: string,
): Promise<Count> {
  const { churchId } = await getCountInReach(tx, principal, grant, id);
  refuseOutsider(principal, grant, churchId);
  await lockBooks(tx, churchId);
  return getCountInReach(tx, principal, grant, id);
}

export async function updateCount(
  tx: LocalContext,
  id: string,
  changes: Partial<Count>,
): Promise<Count> {
  const count = onlyRow(
    await tx.db.update(counts).set(changes).where(eq(counts.id, id)).returning(),
  );
  await announceToChurches(tx, [count.churchId]);
  return count;
}

export function auditCount(
  tx: LocalContext,
  caller: SignedInCaller,
  verb: AuditVerb,
  count: Count,
  before?: Count,
): Promise<void> {
  const facts = ({
    day,
    service,
    status,
    currency,
    totals,
    reversalReason,
    twinReason,
    payoutReason,
  }: Count): Record<string, unknown> => ({
    name: `${formatDay(day)} ${service}`.trim(),
    status,
    currency,
    total_minor: totals.giving_minor,
    difference_minor: totals.difference_minor,
    note: reversalReason ?? ([twinReason, payoutReason].filter(Boolean).join('; ') || undefined),
  });
  return auditStaff(tx, caller, {
    action: `count.${verb}`,
    subjectId: count.id,
    churchId: count.churchId,
    before: before && facts(before),
    after: { ...facts(count), by_pin: count.byPin || undefined },
  });
}

export function noticeOfCount(count: Count, church: Church): Notice {
  return {
    values: {
      ...amountValues(count.totals.giving_minor, count.currency),
      church: church.name,
      date: formatDay(count.day),
    },
    link: countPath(count.id),
  };
}

/** A closed account's name is empty. */
export async function nameAccounts(
  db: Db,
  ids: (string | null)[],
): Promise<(id: string) => string> {
  const rows = await db
    .select({ id: accounts.id, name: people.name })
    .from(accounts)
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(
      inArray(
        accounts.id,
        [...new Set(ids)].filter((id) => id !== null),
      ),
    );
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? '';
}
