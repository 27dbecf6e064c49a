import { abilityFrom, rulesFor, specialRules, type Rights } from '#common/access/ability.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { lockKey } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { auditAccount, getAccount, lockAccount, updateAccount } from '../accounts/account-store.ts';
import type { Account } from '../accounts/tables.ts';
import { dropChallenges } from '../auth/challenges.ts';
import { endSessions } from '../auth/sessions.ts';
import { readRights } from '../permissions/read-rights.ts';
import { RIGHTS_LOCK, writeRights, type WantedRights } from '../permissions/write-rights.ts';

/** Whether the second has every platform right of the first, down to the things that rules name. */
function isWithin(theirs: Rights, own: Rights): boolean {
  const rules = { theirs: rulesFor({ ...theirs, churchRoles: [] }), own: rulesFor(own) };
  const they = abilityFrom(rules.theirs);
  const caller = abilityFrom(rules.own);
  const special = specialRules(theirs.specialAllow, false).flatMap(({ subject, action }) =>
    action.map((each) => `${subject}:${each}`),
  );
  const named = [...rules.theirs, ...rules.own].flatMap(({ conditions }) =>
    conditions && '_id' in conditions ? conditions : [],
  );
  return [...new Set([...theirs.grants, ...special])].every((grant) =>
    [{}, ...named].every((target) => !they.can(grant, target) || caller.can(grant, target)),
  );
}

/**
 * Refuses if an account has a platform right that the caller lacks. Checked before and after a
 * change, it stops anyone from reaching above themselves, so the last full admin cannot be removed.
 */
export async function refuseBeyondOwnRights(
  tx: LocalContext,
  account: Account,
  { principal }: SignedInCaller,
): Promise<void> {
  const own = await getAccount(tx.db, principal.user._id);
  const within = isWithin(await readRights(tx.db, account), await readRights(tx.db, own));
  if (!within || own.id === account.id || own.status !== 'active')
    throw new ApiError('beyond_own_rights');
}

function changeUser(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
  change: (tx: LocalContext, account: Account) => Promise<void>,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const account = await lockAccount(tx.db, id);
    await refuseBeyondOwnRights(tx, account, caller);
    await change(tx, account);
    await announce(tx, 'session', id);
  });
}

export function setActive(
  ctx: LocalContext,
  id: string,
  active: boolean,
  caller: SignedInCaller,
): Promise<void> {
  return changeUser(ctx, id, caller, async (tx, account) => {
    const confirmed = account.emailConfirmed || account.phoneConfirmed;
    const restored = confirmed ? 'active' : 'pending_confirmation';
    const { status } = await updateAccount(tx.db, id, {
      status: active ? restored : 'deactivated',
    });
    if (!active) {
      await dropChallenges(tx.db, id);
      await endSessions(tx, id);
    }
    await auditAccount(tx, account, active ? 'approved' : 'deactivated', caller, {
      before: { status: account.status },
      after: { status },
    });
  });
}

export function expirePassword(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  return changeUser(ctx, id, caller, async (tx, account) => {
    await updateAccount(tx.db, id, { mustChangePassword: true });
    await auditAccount(tx, account, 'password_expired', caller);
  });
}

export function setAccess(
  ctx: LocalContext,
  id: string,
  wanted: WantedRights,
  caller: SignedInCaller,
): Promise<void> {
  return changeUser(ctx, id, caller, async (tx, account) => {
    const { roles, specialAllow, specialDeny } = await readRights(tx.db, account);
    const held = roles.map(({ key, church }) => ({ key, church_id: church?.id }));
    await writeRights(tx.db, account, wanted);
    await refuseBeyondOwnRights(tx, account, caller);
    const before = { roles: held, special_allow: specialAllow, special_deny: specialDeny };
    await auditAccount(tx, account, 'rights_changed', caller, { before, after: wanted });
  });
}
