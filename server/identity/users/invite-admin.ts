import { and, eq } from 'drizzle-orm';
import type { Language } from '#common/platform/languages.ts';
import { addPerson, renamePerson } from '#server/members/core/people.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEmail } from '#server/platform/read-contact.ts';
import { sendInvitation, type InvitationTerms } from '../auth/send-invitation.ts';
import { addAccount, auditAccount, findOwner, updateAccount } from '../core/account-store.ts';
import { lockRights, RIGHTS_LOCK, writeRights } from '../core/change-rights.ts';
import { assertChannelAvailable } from '../core/contact.ts';
import { readRights } from '../core/read-rights.ts';
import { accounts, type Account } from '../core/tables/accounts.ts';
import { refuseBeyondOwnRights } from './manage-users.ts';

interface Invitee {
  name: string;
  email: string;
  language: Language;
  roles: string[];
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
 * Makes an admin's account, which has no password until its link is used, and gives its invitation's terms.
 * `vet` sees the account with the rights that it had, and again with those that it is given.
 */
export async function prepareInvitation(
  tx: LocalContext,
  { name, email, language, roles }: Invitee,
  vet?: (account: Account) => Promise<void>,
): Promise<{ account: Account; terms: InvitationTerms }> {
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
    await renamePerson(tx.db, invited.personId, name);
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
  const terms = { ...contact, accountId: account.id, churchId: null, role: null, name, language };
  return { account, terms };
}

export function sendAdminInvitation(
  ctx: LocalContext,
  invitee: Invitee,
  caller: SignedInCaller,
): Promise<Account> {
  return inTransaction(ctx, async (tx) => {
    const email = readEmail(invitee.email, 'email');
    assertChannelAvailable(tx.config, 'email', 'email');
    const actor = await lockRights(tx, caller, 'Admin:CanCreate');
    const { account, terms } = await prepareInvitation(tx, { ...invitee, email }, (invited) =>
      refuseBeyondOwnRights(tx.db, invited, actor),
    );
    await sendInvitation(tx, terms);
    await auditAccount(tx, account, 'invited', caller, { after: { roles: invitee.roles } });
    return account;
  });
}
