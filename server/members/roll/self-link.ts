import { and, eq, inArray, or } from 'drizzle-orm';
import type { linkOwnAccount, OwnLink } from '#common/members/api/roll-ties.ts';
import { SELF_LINK_TRIES } from '#common/members/roll.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { ApiError, ignoreRefusal, refuseAs } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { readRateLimit, throttle, type RateLimit } from '#server/platform/limits/budgets.ts';
import { equals } from '#server/platform/lists/filters.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { findLinkedEntry } from '../core/find-entry.ts';
import { hasSecondFact, matchesSecondFact } from '../core/second-fact.ts';
import { mergedEntries, rollEntries, type RollEntry } from '../core/tables/people.ts';
import { dismissedAccounts } from '../core/tables/roll-decisions.ts';
import { changeRoll } from './entry-access.ts';
import { linkEntry, lockWaiting } from './link-accounts.ts';
import { isLinked } from './reassign-person.ts';
import { detailsOfAccount } from './waiting-accounts.ts';

/** By the entry, so that another account is no way to more guesses. */
function linkRateLimit({ id }: RollEntry): RateLimit {
  return { key: `self-link:${id}`, cap: SELF_LINK_TRIES, windowMs: 30 * DAY_MS };
}

/** Whoever keeps the roll can write their own number on any entry, and read its facts. */
function canViewRoll(db: Db, principal: Principal, churchId: string): Promise<boolean> {
  return requireChurchScope(db, principal, 'Roll:CanView', churchId)
    .catch(ignoreRefusal)
    .then(Boolean);
}

/** The one entry that has a contact which the account has confirmed, unless staff must decide. */
async function findOwnEntry(
  db: Db,
  principal: Principal,
  churchId: string,
): Promise<RollEntry | undefined> {
  const account = await getAccount(db, principal.user._id);
  const { phone, email } = await detailsOfAccount(db, account);
  const sameContact = or(
    equals(rollEntries.phone, phone ?? undefined),
    equals(rollEntries.otherPhone, phone ?? undefined),
    equals(rollEntries.email, email ?? undefined),
  );
  if (!sameContact) return undefined;
  const [entry, other] = await db
    .select()
    .from(rollEntries)
    .where(
      and(
        eq(rollEntries.churchId, churchId),
        inArray(rollEntries.status, ['active', 'inactive']),
        sameContact,
      ),
    )
    .limit(2);
  if (!entry || other || !hasSecondFact(entry)) return undefined;
  const barred = and(
    eq(dismissedAccounts.churchId, churchId),
    eq(dismissedAccounts.accountId, account.id),
  );
  const needsStaff =
    (await isLinked(db, entry.personId)) ||
    (await db.$count(dismissedAccounts, barred)) > 0 ||
    (await canViewRoll(db, principal, churchId));
  return needsStaff ? undefined : entry;
}

/** It says nothing of an entry until the account is linked to it. */
export async function showOwnLink(ctx: LocalContext, principal: Principal): Promise<OwnLink> {
  const { church } = principal.user;
  if (!church) return { state: 'no_church' };
  const linked = (await findLinkedEntry(ctx.db, church._id, principal.personId))?.entry;
  if (linked) return { state: 'linked', name: linked.name, member_number: linked.memberNumber };
  const entry = await findOwnEntry(ctx.db, principal, church._id);
  const canTry = entry && (await readRateLimit(ctx, linkRateLimit(entry))).used < SELF_LINK_TRIES;
  return { state: canTry ? 'can_link' : 'waits_for_staff' };
}

export async function linkSelf(
  ctx: LocalContext,
  { fact, with_gifts }: ParsedInput<typeof linkOwnAccount>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const { principal } = caller;
  const churchId = principal.user.church?._id;
  if (churchId === undefined) throw new ApiError('link_needs_staff');
  const isDone = async (db: Db): Promise<boolean> =>
    (await findLinkedEntry(db, churchId, principal.personId)) !== undefined;
  const found = await findOwnEntry(ctx.db, principal, churchId);
  // Asked second, since the other half of a double tap may link the entry and so hide it.
  if (await isDone(ctx.db)) return;
  if (!found) throw new ApiError('link_needs_staff');
  await throttle(ctx, linkRateLimit(found)).catch(refuseAs('link_needs_staff'));
  // Their envelopes may bear the number of a record that was merged into theirs.
  const records = await ctx.db
    .select()
    .from(mergedEntries)
    .where(eq(mergedEntries.entryId, found.id));
  const numbers = records.map(({ memberNumber }) => ({ memberNumber, bornOn: null }));
  if (![found, ...numbers].some((facts) => matchesSecondFact(facts, fact)))
    throw new ApiError('wrong_fact', { field: 'fact' });

  await changeRoll(ctx, churchId, async (tx) => {
    if (await isDone(tx.db)) return;
    const account = await lockWaiting(tx.db, churchId, principal.user._id);
    const entry = await findOwnEntry(tx.db, principal, churchId);
    if (entry?.id !== found.id) throw new ApiError('link_needs_staff');
    await linkEntry(tx, caller, account, entry, with_gifts);
  });
}
