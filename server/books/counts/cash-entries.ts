import { and, eq, isNull } from 'drizzle-orm';
import type { CashEntryKind } from '#common/books/counts/cash-entry-kinds.ts';
import { maxLineMinor } from '#common/books/counts/sheet.ts';
import type { AuditSubject } from '#common/platform/audit.ts';
import { formatDay } from '#common/platform/days.ts';
import { canAccessRecord } from '#server/churches/core/church-scope.ts';
import { getChurch, placeOf } from '#server/churches/core/find-church.ts';
import { assertPlausibleDay } from '#server/churches/core/local-day.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { requireCash } from '../core/cash-in-hand.ts';
import { lockBooks, openDayFor } from '../core/closings.ts';
import type { EntryKind } from '../core/ledger-accounts.ts';
import { credit, debit, postEntry, type Line } from '../core/post-entry.ts';
import { cashEntries, type CashEntry } from '../core/tables/counts.ts';
import { assertDirectRole, CASH_BOOK_GRANT, getOwnChurch } from './count-store.ts';
import { allocateDeposit, type DepositPart } from './deposit-parts.ts';

export interface CashRequest {
  entry_id: string;
  church_id?: string;
  kind: CashEntryKind;
  day: string;
  amount_minor: number;
  detail: string;
  reference?: string;
  paid_to?: string;
  approved_by?: string;
  parts?: DepositPart[];
}

/** The other side of each kind, and whether it adds to the cash or takes from it. */
const POSTINGS: Record<
  CashEntryKind,
  { kind: EntryKind & AuditSubject; account: Line['account']; sign: 1 | -1 }
> = {
  deposit: { kind: 'deposit', account: 'own_accounts', sign: -1 },
  payment: { kind: 'cash_payment', account: 'paid_out', sign: -1 },
  cash_in: { kind: 'cash_in', account: 'own_accounts', sign: 1 },
};

async function postCash(
  tx: LocalContext,
  church: Church,
  entry: CashEntry,
  caller: SignedInCaller,
): Promise<void> {
  const { kind, account, sign } = POSTINGS[entry.kind];
  const undoing = entry.reversedBy !== null;
  const minor = (undoing ? -sign : sign) * entry.amountMinor;
  if (minor < 0) await requireCash(tx.db, church, -minor, entry.day);
  await postEntry(tx, {
    source: `${undoing ? 'reversal' : 'cash'}:${entry.id}`,
    kind,
    subjectId: entry.id,
    personId: null,
    place: await placeOf(tx.db, church.id),
    timeZone: church.timeZone,
    currency: church.currency,
    method: 'cash',
    giftDay: entry.day,
    postedDay: await openDayFor(tx.db, church.id, entry.postedDay),
    lines: [debit('cash_in_hand', minor), credit(account, minor)],
  });
  await auditStaff(tx, caller, {
    action: `${kind}.${undoing ? 'reversed' : 'recorded'}`,
    subjectId: entry.id,
    churchId: church.id,
    after: {
      name: `${formatDay(entry.day)} ${entry.detail}`.trim(),
      amount_minor: entry.amountMinor,
      currency: church.currency,
      note: entry.reversalReason ?? undefined,
    },
  });
  await publishToChurches(tx, [church.id]);
}

export async function recordCashEntry(
  ctx: LocalContext,
  request: CashRequest,
  caller: SignedInCaller,
): Promise<{ _id: string }> {
  const church = await getOwnChurch(ctx.db, caller.principal, CASH_BOOK_GRANT, request.church_id);
  const { entry_id: id, kind, day, amount_minor: amountMinor, detail, reference } = request;
  const terms = versionOf({ ...request, church_id: church.id });
  if (kind === 'cash_in' && amountMinor > maxLineMinor(church.currency))
    throw new ApiError('amount_too_large', { field: 'amount_minor' });
  await inTransaction(ctx, async (tx) => {
    const postedDay = await openDayFor(tx.db, church.id, day);
    const [entry] = await tx.db
      .insert(cashEntries)
      .values({
        id,
        terms,
        churchId: church.id,
        kind,
        day,
        postedDay,
        amountMinor,
        detail,
        reference,
        paidTo: request.paid_to,
        approvedBy: request.approved_by,
        recordedBy: caller.principal.user._id,
      })
      .onConflictDoNothing()
      .returning();
    if (!entry) {
      const repeats = await tx.db.$count(
        cashEntries,
        and(eq(cashEntries.id, id), eq(cashEntries.terms, terms)),
      );
      if (repeats === 0) throw new ApiError('cash_entry_conflict', { field: 'entry_id' });
      return;
    }
    assertPlausibleDay(tx, church, day);
    await allocateDeposit(tx.db, entry, request.parts ?? []);
    await postCash(tx, church, entry, caller);
  });
  return { _id: id };
}

export function undoCashEntry(
  ctx: LocalContext,
  id: string,
  reason: string,
  caller: SignedInCaller,
): Promise<void> {
  const { principal } = caller;
  return inTransaction(ctx, async (tx) => {
    const [found] = await tx.db.select().from(cashEntries).where(eq(cashEntries.id, id));
    if (
      !found ||
      !canAccessRecord(principal, CASH_BOOK_GRANT, {
        id,
        ...(await placeOf(tx.db, found.churchId)),
      })
    )
      throw new ApiError('cash_entry_not_found');
    assertDirectRole(principal, CASH_BOOK_GRANT, found.churchId);
    await lockBooks(tx.db, found.churchId);
    const [entry] = await tx.db
      .update(cashEntries)
      .set({ reversedBy: principal.user._id, reversalReason: reason })
      .where(and(eq(cashEntries.id, id), isNull(cashEntries.reversedBy)))
      .returning();
    if (entry) await postCash(tx, await getChurch(tx.db, entry.churchId), entry, caller);
  });
}
