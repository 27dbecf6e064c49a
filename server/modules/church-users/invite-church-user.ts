import { and, eq, isNull } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import { inviteChurchUser, type ChurchUser } from '#common/api/church-users.ts';
import { addMs, DAY_MS } from '#common/durations.ts';
import type { Language } from '#common/languages.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { lockKey, onlyRow, type Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { readOne } from '../../lists/listing.ts';
import { announceToChurches } from '../../live/announce.ts';
import { sendAccountMessage } from '../accounts/account-messages.ts';
import { addAccount, findOwner, lockAccount } from '../accounts/account-store.ts';
import { canSendBy, COLUMNS, type Channel } from '../accounts/contact.ts';
import { accounts, type Account } from '../accounts/tables.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { dropChallenges, startChallenge } from '../auth/challenges.ts';
import { keyedDigest } from '../auth/secrets.ts';
import type { Church } from '../churches/tables.ts';
import { throttle } from '../limits/budgets.ts';
import { notify } from '../notifications/notify.ts';
import { addPerson } from '../people/people.ts';
import { readEmail, readPhone } from '../people/read-contact.ts';
import { giveChurchRole } from '../permissions/church-staff.ts';
import { RIGHTS_LOCK } from '../permissions/write-rights.ts';
import { churchUserListing, getUserAt } from './list-church-users.ts';
import { refuseUnheldRole } from './manage-church-users.ts';

const INVITATION_LIFE_MS = 7 * DAY_MS;
/** An invitation costs an SMS, and shows whether someone has an account. */
const BY_ONE_CALLER = { cap: 100, windowMs: DAY_MS };
const TO_ONE_RECIPIENT = { cap: 5, windowMs: DAY_MS };

type Invited = ParsedInput<typeof inviteChurchUser>['body'];
type Way = { channel: Channel; recipient: string };

function waysTo({ email, phone }: Invited): Way[] {
  const ways: Way[] = [];
  if (email) ways.push({ channel: 'email', recipient: readEmail(email, 'email') });
  if (phone) ways.push({ channel: 'sms', recipient: readPhone(phone, 'phone') });
  if (ways.length === 0) throw new ApiError('contact_required', { field: 'email' });
  return ways;
}

async function findMember(db: Db, ways: Way[]): Promise<Account | undefined> {
  for (const way of ways) {
    const owner = await findOwner(db, way);
    if (owner?.kind === 'admin')
      throw new ApiError('contact_taken', { field: COLUMNS[way.channel].value });
    if (owner) return lockAccount(db, owner.id);
  }
  return undefined;
}

/** The account holds only the contact that the link goes to, so nobody else can come to own it. */
async function sendInvitation(
  tx: LocalContext,
  church: Church,
  ways: Way[],
  name: string,
  language: Language,
): Promise<Account> {
  const way = ways.find(({ channel }) => canSendBy(tx.config, channel));
  if (!way)
    throw new ApiError('channel_unavailable', { field: COLUMNS[onlyRow(ways).channel].value });
  const column = COLUMNS[way.channel].value;
  await throttle(
    tx,
    { key: `invited:${keyedDigest(tx.config, church.id, way.recipient)}`, ...TO_ONE_RECIPIENT },
    column,
  );
  const [earlier] = await tx.db
    .select()
    .from(accounts)
    .where(
      and(
        eq(accounts[column], way.recipient),
        eq(accounts.kind, 'member'),
        eq(accounts.status, 'pending_confirmation'),
        isNull(accounts.passwordHash),
      ),
    )
    .for('no key update');
  const account =
    earlier ??
    (await addAccount(tx, {
      personId: await addPerson(tx, { kind: 'member', name }),
      kind: 'member',
      status: 'pending_confirmation',
      [column]: way.recipient,
      language,
      churchId: church.id,
    }));

  const accountId = account.id;
  await dropChallenges(tx.db, accountId);
  const expiresAt = addMs(tx.clock.now(), INVITATION_LIFE_MS);
  const { token } = await startChallenge(tx, {
    ...way,
    purpose: 'password_reset',
    accountId,
    expiresAt,
  });
  const link = `/auth/reset-password?token=${token}`;
  await sendAccountMessage(tx, way, {
    kind: 'staff_invitation',
    accountId,
    language,
    church: church.name,
    link,
    secretUntil: expiresAt,
  });
  return account;
}

/**
 * Gives someone a role: on the account that they have, or on a new one that waits for their password.
 * The caller's right to do so is not checked here. Gives the account's id.
 */
export async function appoint(
  tx: LocalContext,
  church: Church,
  invited: Invited,
  caller: SignedInCaller,
  refuseAppointee?: (accountId: string) => Promise<void>,
): Promise<string> {
  const { name, role, language = caller.language } = invited;
  const ways = waysTo(invited);
  await lockKey(tx.db, RIGHTS_LOCK);
  const member = await findMember(tx.db, ways);
  const { id } = member ?? (await sendInvitation(tx, church, ways, name, language));
  await refuseAppointee?.(id);
  const held = await readOne(tx.db, churchUserListing(tx.db, church.id, caller.principal), id);
  if (held && held.role !== role) throw new ApiError('already_church_user', { field: 'role' });
  if (held && member) return id;

  await giveChurchRole(tx, id, church.id, role);
  if (member)
    await notify(tx, id, 'role_given', { values: { church: church.name }, link: '/church' });
  await auditStaff(tx, caller, {
    action: 'church_user.invited',
    subjectId: id,
    churchId: church.id,
    after: { role },
  });
  await announceToChurches(tx, [church.id]);
  return id;
}

export async function inviteToChurch(
  ctx: LocalContext,
  church: Church,
  invited: Invited,
  caller: SignedInCaller,
): Promise<ChurchUser> {
  if (church.status !== 'approved')
    throw new ApiError('church_not_approved', { field: 'church_id' });
  // A mistyped contact is refused before it costs one of the day's invitations.
  waysTo(invited);
  await throttle(ctx, { key: `invitations:${caller.principal.user._id}`, ...BY_ONE_CALLER });
  return inTransaction(ctx, async (tx) => {
    const id = await appoint(tx, church, invited, caller, (accountId) =>
      refuseUnheldRole(tx, church, invited.role, accountId, caller),
    );
    return getUserAt(tx.db, church.id, id, caller.principal);
  });
}
