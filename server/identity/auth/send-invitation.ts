import { and, eq, ne } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { keyedDigest } from '#server/platform/keys.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import { sendAccountMessage } from '../core/account-messages.ts';
import { COLUMNS } from '../core/contact.ts';
import { invitations, type Invitation } from '../core/tables/accounts.ts';
import { challenges } from '../core/tables/sign-ins.ts';
import { LIFE_MS, startChallenge } from './challenges.ts';

const TO_ONE_RECIPIENT = { cap: 5, windowMs: DAY_MS };

export type InvitationTerms = Pick<
  Invitation,
  'accountId' | 'churchId' | 'role' | 'name' | 'channel' | 'recipient' | 'language'
>;

interface InvitationLink {
  invitation: Invitation;
  token: string;
  /** The page at which it is answered. */
  path: string;
}

/** Records or renews an invitation, and gives it one more link. Those sent to another contact die. */
export async function openInvitation(
  tx: LocalContext,
  { accountId, churchId, role, name, channel, recipient, language }: InvitationTerms,
): Promise<InvitationLink> {
  const expiresAt = addMs(tx.clock.now(), LIFE_MS.invitation);
  const terms = { role, name, channel, recipient, language, expiresAt };
  const invitation = onlyRow(
    await tx.db
      .insert(invitations)
      .values({ ...terms, id: tx.ids.uuid(), accountId, churchId })
      .onConflictDoUpdate({
        target: [invitations.accountId, invitations.churchId],
        set: { ...terms, messagePurpose: null, declinedAt: null },
      })
      .returning(),
  );
  await tx.db
    .delete(challenges)
    .where(and(eq(challenges.invitationId, invitation.id), ne(challenges.recipient, recipient)));
  const { token } = await startChallenge(tx, {
    purpose: 'invitation',
    accountId: null,
    invitationId: invitation.id,
    channel,
    recipient,
    expiresAt,
  });
  return { invitation, token, path: `/auth/invitation?token=${token}` };
}

export function announceInvitation(tx: LocalContext, churchId: string | null): Promise<void> {
  return churchId === null
    ? publishChange(tx, 'church', 'admins')
    : publishToChurches(tx, [churchId]);
}

/** Sends an invitation, for the first time or again. */
export async function sendInvitation(tx: LocalContext, terms: InvitationTerms): Promise<void> {
  const { accountId, churchId, role, channel, recipient, language } = terms;
  const key = `invited:${keyedDigest(tx.config, churchId ?? '', recipient)}`;
  await throttle(tx, { key, ...TO_ONE_RECIPIENT }, COLUMNS[channel].value);
  const { invitation, path } = await openInvitation(tx, terms);
  const messagePurpose = await sendAccountMessage(tx, terms, {
    kind: churchId === null ? 'invitation' : 'staff_invitation',
    accountId,
    language,
    church: churchId === null ? undefined : (await getChurch(tx.db, churchId)).name,
    role: role === null ? undefined : translatorFor(language)(`church.role.${role}`),
    link: path,
    secretUntil: invitation.expiresAt,
  });
  await tx.db.update(invitations).set({ messagePurpose }).where(eq(invitations.id, invitation.id));
  await announceInvitation(tx, churchId);
}
