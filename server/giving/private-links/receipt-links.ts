import { and, eq, gt } from 'drizzle-orm';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { addRows } from '#server/platform/db/row-queries.ts';
import { digest } from '#server/platform/tokens.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';
import { receiptLinks } from '../core/tables/private-links.ts';
import { verifySecondFact, mergedInto } from './verify-second-fact.ts';

export interface ReceiptLink {
  /** Short, for the sake of an SMS. */
  url: string;
  row: typeof receiptLinks.$inferInsert;
}

/** It opens once `saveReceiptLinks` has stored it. */
export function newReceiptLink(
  { ids, clock, config }: LocalContext,
  giftId: string,
  recipient: string,
): ReceiptLink {
  const token = ids.reference();
  return {
    url: `${config.publicUrl}/r/${token}`,
    row: {
      tokenHash: digest(token),
      giftId,
      recipientHash: digest(token + recipient),
      expiresAt: addMs(clock.now(), STATEMENTS_KEPT_DAYS * DAY_MS),
    },
  };
}

export function saveReceiptLinks({ db }: LocalContext, links: ReceiptLink[]): Promise<void> {
  return addRows(
    db,
    receiptLinks,
    links.map(({ row }) => row),
  );
}

/** A link's gift, for as long as it is credited to a member who has the contact that the link went to. */
export async function openReceiptLink(
  ctx: LocalContext,
  token: string,
  fact: string,
): Promise<Gift> {
  const { db, clock } = ctx;
  const [found] = await db
    .select({ link: receiptLinks, gift: gifts, entry: rollEntries })
    .from(receiptLinks)
    .innerJoin(gifts, eq(gifts.id, receiptLinks.giftId))
    .innerJoin(rollEntries, eq(rollEntries.id, gifts.entryId))
    .where(and(eq(receiptLinks.tokenHash, digest(token)), gt(receiptLinks.expiresAt, clock.now())));
  if (!found) throw new ApiError('not_found');
  const { link, gift, entry } = found;
  const recipient = [entry, ...(await mergedInto(db, [entry.id]))]
    .flatMap(({ phone, otherPhone, email }) => [phone, otherPhone, email])
    .find((contact) => contact !== null && digest(token + contact) === link.recipientHash);
  if (!recipient) throw new ApiError('not_found');
  await verifySecondFact(ctx, [entry], recipient, fact);
  return gift;
}
