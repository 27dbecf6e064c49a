import { getChurch } from '#server/churches/core/find-church.ts';
import { addAccount, PRIVACY_NOTICE_VERSION } from '#server/identity/core/account-store.ts';
import { writeRights } from '#server/identity/core/change-rights.ts';
import { notify } from '#server/identity/core/notify.ts';
import { hashPassword } from '#server/identity/core/passwords.ts';
import { findByMemberNumber } from '#server/members/core/find-entry.ts';
import { addPerson } from '#server/members/core/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { waiveMfa } from '#server/platform/installation/settings.ts';
import { DEMO_PASSWORD, emailOf, LOGINS } from './logins.ts';
import { seedApplications } from './seed-applications.ts';

/** The members' numbers are those on the roll: 024 000 2000 and 024 000 2001. */
function phoneOf(index: number, onRoll: boolean): string {
  return `+23324000${(onRoll ? 2000 : 3000) + index}`;
}

export async function seedAccounts(tx: LocalContext): Promise<void> {
  await waiveMfa(tx.db);
  const passwordHash = await hashPassword(DEMO_PASSWORD);
  const grace = await getChurch(tx.db, 'GRACE');
  for (const [index, login] of LOGINS.entries()) {
    const { kind, name, memberNumber, holds } = login;
    const church = holds?.at === undefined ? undefined : await getChurch(tx.db, holds.at);
    const onRoll =
      memberNumber && (await findByMemberNumber(tx.db, grace.id, memberNumber))?.entry.personId;
    const account = await addAccount(tx, {
      personId: onRoll || (await addPerson(tx, { kind: 'member', name })),
      kind,
      status: 'active',
      email: emailOf(login),
      emailConfirmed: true,
      phone: phoneOf(index, Boolean(onRoll)),
      phoneConfirmed: true,
      passwordHash,
      language: 'en',
      churchId: onRoll ? grace.id : church?.id,
      registeredChurchName:
        kind === 'church' && !church && !login.claims ? 'Riverside Assembly' : null,
      consentVersion: PRIVACY_NOTICE_VERSION,
      consentedAt: tx.clock.now(),
    });
    await writeRights(tx.db, account, {
      roles: holds ? [{ key: holds.key, church_id: church?.id }] : [],
    });
    await notify(tx, account.id, 'welcome');
  }
  await seedApplications(tx);
}
