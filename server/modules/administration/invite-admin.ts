import { and, eq } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/durations.ts';
import type { Language } from '#common/languages.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { lockKey, type Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { sendAccountMessage } from '../accounts/account-messages.ts';
import { addAccount, auditAccount, findOwner, updateAccount } from '../accounts/account-store.ts';
import { refuseUnsendable, type Contact } from '../accounts/contact.ts';
import { accounts, type Account } from '../accounts/tables.ts';
import { dropChallenges, startChallenge } from '../auth/challenges.ts';
import { addPerson } from '../people/people.ts';
import { readEmail } from '../people/read-contact.ts';
import { people } from '../people/tables.ts';
import { lockRights } from '../permissions/guard-rights.ts';
import { readRights } from '../permissions/read-rights.ts';
import { RIGHTS_LOCK, writeRights } from '../permissions/write-rights.ts';
import { refuseBeyondOwnRights } from './manage-users.ts';

const INVITATION_LIFE_MS = 7 * DAY_MS;

export interface Invitee {
  name: string;
  email: string;
  language: Language;
  roles: string[];
}

export interface Invitation {
  account: Account;
  token: string;
  /** The page at which they choose a password. */
  link: string;
  expiresAt: Date;
}

/** Another admin's invitation is changed by editing it, where the change is seen and audited. */
async function refuseOtherTerms(
  db: Db,
  invited: Account,
  name: string,
  roles: string[],
): Promise<void> {
  const held = (await readRights(db, invited)).roles.map(({ key }) => key);
  const sameName =
    (await db.$count(people, and(eq(people.id, invited.personId), eq(people.name, name)))) > 0;
  if (!sameName || held.toSorted().join() !== [...new Set(roles)].toSorted().join())
    throw new ApiError('already_invited', { field: 'email' });
}

/**
 * Makes an admin's account, which has no password until its link is used. Inviting again renews it.
 * `vet` sees the account with the rights that it had, and again with those that it is given.
 */
export async function prepareInvitation(
  tx: LocalContext,
  { name, email, language, roles }: Invitee,
  vet?: (account: Account) => Promise<void>,
): Promise<Invitation> {
  const contact = { channel: 'email', recipient: email } as const;
  await lockKey(tx.db, RIGHTS_LOCK);
  if (await findOwner(tx.db, contact)) throw new ApiError('contact_taken', { field: 'email' });
  const [invited] = await tx.db
    .select()
    .from(accounts)
    .where(
      and(
        eq(accounts.email, email),
        eq(accounts.kind, 'admin'),
        eq(accounts.status, 'pending_confirmation'),
      ),
    )
    .for('no key update');
  if (invited) {
    await vet?.(invited);
    if (vet) await refuseOtherTerms(tx.db, invited, name, roles);
    await updateAccount(tx.db, invited.id, { language });
    await tx.db.update(people).set({ name }).where(eq(people.id, invited.personId));
  }
  const account =
    invited ??
    (await addAccount(tx, {
      personId: await addPerson(tx, { kind: 'member', name }),
      kind: 'admin',
      status: 'pending_confirmation',
      email,
      language,
    }));
  await writeRights(tx.db, account, { roles: roles.map((key) => ({ key })) });
  await vet?.(account);
  return renewInvitation(tx, account, contact);
}

/** Makes a new link, which proves `contact` when it is used. Any earlier one dies. */
export async function renewInvitation(
  tx: LocalContext,
  account: Account,
  contact: Contact,
): Promise<Invitation> {
  await dropChallenges(tx.db, account.id);
  const expiresAt = addMs(tx.clock.now(), INVITATION_LIFE_MS);
  const { token } = await startChallenge(tx, {
    ...contact,
    purpose: 'password_reset',
    accountId: account.id,
    expiresAt,
  });
  return { account, token, link: `/auth/reset-password?token=${token}`, expiresAt };
}

export function sendAdminInvitation(
  ctx: LocalContext,
  invitee: Invitee,
  caller: SignedInCaller,
): Promise<Account> {
  return inTransaction(ctx, async (tx) => {
    const { language, roles } = invitee;
    const email = readEmail(invitee.email, 'email');
    refuseUnsendable(tx.config, 'email', 'email');
    const actor = await lockRights(tx, caller, 'Admin:CanCreate');
    const { account, link, expiresAt } = await prepareInvitation(
      tx,
      { ...invitee, email },
      (invited) => refuseBeyondOwnRights(tx.db, invited, actor),
    );
    await sendAccountMessage(
      tx,
      { channel: 'email', recipient: email },
      { kind: 'invitation', accountId: account.id, language, link, secretUntil: expiresAt },
    );
    await auditAccount(tx, account, 'invited', caller, { after: { roles } });
    await announce(tx, 'church', 'admins');
    return account;
  });
}
