import { sql } from 'drizzle-orm';
import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { updateGuest } from '#server/members/core/people.ts';
import { lockPayment, updatePayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import type { Caller } from '#server/platform/principal.ts';
import { creditAsGiven } from '../core/credit-gift.ts';
import {
  publishGiftChange,
  getGiftWithLines,
  dialCorrelationIdOf,
  updateGift,
} from '../core/gift-store.ts';
import { accountsLinkedTo, refreshVisibility } from '../core/gift-visibility.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';
import { titheMonthsToStore } from '../core/tithe-months.ts';
import {
  digestGiftTerms,
  giftIdOfDial,
  referenceOfGiftId,
  withTitheMonths,
} from './gift-identity.ts';

export type Arrival = Pick<ParsedGiftRequest, 'gift_id'> &
  Partial<Pick<ParsedGiftRequest, 'giver' | 'note' | 'anonymous' | 'tithe_months'>>;

const readDialled = lookup(
  { dialCorrelationId: 'bigint' },
  { gift: gifts },
  ({ dialCorrelationId }) => sql`from ${gifts} where tie = ${dialCorrelationId} and awaits_device`,
);

/** The one gift that was dialled with this correlation id, and that no device has taken. If two match, neither is taken. */
export async function findDialled(
  db: Db,
  dialCorrelationId: number,
  terms?: string,
): Promise<Gift | undefined> {
  const dialled = (await readDialled(db, { dialCorrelationId })).map((row) => row.gift);
  const [gift, other] = dialled.filter((each) => terms === undefined || each.terms === terms);
  return other ? undefined : gift;
}

/** The dialled gift that a request is about to take. While rows may be missing, it asks the gateway first. */
export async function recoverDialledGift(
  ctx: PaymentContext,
  request: ParsedGiftRequest,
): Promise<Gift | undefined> {
  const dialCorrelationId = dialCorrelationIdOf(request.gift_id);
  const terms = digestGiftTerms(request);
  // With nobody there, it can wait for the recovery to find it, and spare the gateway these calls.
  if (ctx.config.ussd && request.giver_present)
    await recoverIfLost(ctx, () => referenceOfGiftId(giftIdOfDial(dialCorrelationId, terms)));
  return findDialled(ctx.db, dialCorrelationId, terms);
}

/**
 * If a device's gift was dialled before it arrived, makes the two one: the dialled gift takes the
 * device's id, giver, note and tithe months. Call with the correlation id locked. A cancellation has no `terms` to compare.
 */
export async function adoptDialledGift(
  tx: LocalContext,
  {
    gift_id: deviceGiftId,
    giver = {},
    note,
    tithe_months: months,
    anonymous: askedAnonymous = false,
  }: Arrival,
  terms: string | undefined,
  { principal, address }: Caller,
): Promise<Gift | undefined> {
  const { db } = tx;
  const found = await findDialled(db, dialCorrelationIdOf(deviceGiftId), terms);
  if (!found) return undefined;

  const payment = await lockPayment(db, found.id);
  const { gift: before, lines } = await getGiftWithLines(db, found.id);
  const { id, churchId } = before;
  const memberNumber = giver.member_number || null;
  const anonymous = before.anonymous || askedAnonymous;
  const personId = principal?.personId ?? before.personId;
  const credit = await creditAsGiven(
    db,
    { churchId, anonymous, memberNumber },
    principal?.personId,
  );
  // Staff may have attached it meanwhile. Only a sign-in outweighs their word.
  const outweighs =
    credit.creditedBy === 'account' ||
    (credit.creditedBy !== null && before.creditedBy !== 'staff');

  await updateGuest(db, payment.personId, {
    ...(anonymous ? { phone: null } : { name: giver.name || null }),
    ...(personId !== before.personId && { mergedIntoId: personId }),
  });
  if (personId !== before.personId) await updatePayment(db, payment, { personId });

  const gift = await updateGift(tx, id, {
    deviceGiftId,
    awaitsDevice: false,
    accountId: principal?.user._id,
    ownerId: principal?.user._id,
    ...((anonymous || outweighs) && credit),
    wallet: anonymous ? null : before.wallet,
    personId,
    memberNumber,
    note: note || null,
    terms: withTitheMonths(before.terms, months),
    titheMonths: await titheMonthsToStore(
      db,
      months,
      lines.map((line) => line.offeringTypeId),
    ),
    anonymous,
  });
  await publishGiftChange(tx, gift);
  if (before.entryId !== null && before.entryId !== gift.entryId)
    await refreshVisibility(tx, await accountsLinkedTo(tx, [before.entryId]));
  await recordAudit(tx, {
    action: 'gift.claimed',
    subjectId: id,
    churchId,
    personId,
    address,
    before: { person_id: before.personId },
    after: { person_id: personId, channel: 'ussd' },
  });
  return gift;
}
