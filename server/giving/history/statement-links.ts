import { and, eq, gt } from 'drizzle-orm';
import type * as calls from '#common/giving/api/member.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { formatDay } from '#common/platform/days.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { assertChannelAvailable, chosenContact } from '#server/identity/core/contact.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { assertDateOrder } from '#server/platform/lists/filters.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { statementLinks } from '../core/tables/private-links.ts';
import { printStatement } from './print-statement.ts';

/** Short, since it opens with no sign-in and holds her anonymous gifts too. */
const DAYS_VALID = 7;
const LINKS_PER_DAY = 3;

type Texting = typeof calls.textOwnStatement;

/** The address that gives a statement's PDF, or leads a browser on to the page that asks for a second fact. */
export function statementUrl({ config }: LocalContext, token: string): string {
  return `${config.publicUrl}${API_BASE}/statements/${token}`;
}

/** The number is always the account's own, so this cannot be used to write to anyone else. Safe to repeat. */
export function textOwnStatement(
  ctx: LocalContext,
  { _id: id, from, to, ...asked }: ParsedInput<Texting>['body'],
  caller: SignedInCaller,
): Promise<CallOutput<Texting>> {
  assertDateOrder({ from, to });
  assertChannelAvailable(ctx.config, 'sms');
  const accountId = caller.principal.user._id;
  const { language = caller.language } = asked;
  return inTransaction(ctx, async (tx) => {
    const recipient = chosenContact(await getAccount(tx.db, accountId), 'sms')?.recipient;
    if (!recipient) throw new ApiError('no_sms_number');
    const answer = { sent_to: maskPhone(recipient), days_valid: DAYS_VALID };

    await lockKey(tx.db, `statement-link:${id}`);
    const known = await findRow(tx.db, statementLinks, statementLinks.id, id);
    if (known?.accountId === accountId && known.fromDay === from && known.toDay === to)
      return answer;
    if (known) throw new ApiError('id_conflict', { field: '_id' });
    await throttle(tx, {
      key: `statement-links:${accountId}`,
      cap: LINKS_PER_DAY,
      windowMs: DAY_MS,
    });

    const token = tx.ids.reference();
    const expiresAt = addMs(tx.clock.now(), DAYS_VALID * DAY_MS);
    await tx.db.insert(statementLinks).values({
      id,
      tokenHash: digest(token),
      accountId,
      recipientHash: digest(token + recipient),
      fromDay: from,
      toDay: to,
      language,
      expiresAt,
    });
    await queueMessage(tx, {
      channel: 'sms',
      purpose: `statement_link:${accountId}:${id}`,
      recipient,
      addressee: { accountId },
      audience: 'accounts',
      secretUntil: expiresAt,
      text: translatorFor(language)('documents.own_statement_sms', {
        from: formatDay(from),
        to: formatDay(to),
        days: String(DAYS_VALID),
        url: statementUrl(tx, token),
      }),
    });
    await auditStaff(tx, caller, {
      action: 'account.statement_sent',
      subjectId: accountId,
      after: { from, to },
    });
    return answer;
  });
}

/** The statement behind such a link, for as long as its account is open and has the number that it went to. */
export async function ownLinkedStatement(
  ctx: LocalContext,
  token: string,
  { address }: Caller,
): Promise<{ id: string; print: () => Promise<Download> } | undefined> {
  const [found] = await ctx.db
    .select({ link: statementLinks, account: accounts, name: people.name })
    .from(statementLinks)
    .innerJoin(
      accounts,
      and(eq(accounts.id, statementLinks.accountId), eq(accounts.status, 'active')),
    )
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(
      and(
        eq(statementLinks.tokenHash, digest(token)),
        gt(statementLinks.expiresAt, ctx.clock.now()),
      ),
    );
  if (!found) return undefined;
  const { link, account, name } = found;
  if (digest(token + (account.phone ?? '')) !== link.recipientHash) return undefined;
  const reader = {
    accountId: account.id,
    personId: account.personId,
    name: name ?? '',
    churchId: account.churchId ?? undefined,
    address,
    language: link.language,
  };
  return {
    id: link.id,
    print: () => printStatement(ctx, { from: link.fromDay, to: link.toDay }, reader),
  };
}
