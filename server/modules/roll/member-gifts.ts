import { and, eq, inArray, isNotNull, ne, not, sql, type SQL } from 'drizzle-orm';
import type { ChurchGift } from '#common/api/church-transactions.ts';
import type { MemberGift } from '#common/api/roll-ties.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { withinDays, type DayRange } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { churchGiftListing } from '../church-gifts/list-church-gifts.ts';
import type { Reach } from '../churches/reach.ts';
import { gifts, type Gift } from '../giving/tables.ts';
import { payments } from '../payments/tables.ts';
import { people, type RollEntry } from '../people/tables.ts';
import { moveGifts } from './move-gifts.ts';
import { changeRoll, getEntry, reachEntry } from './reach-entry.ts';

type GiftSearch = DayRange & { q?: string };

/** The guest that a gift was posted for. Loose cash and a paper book's totals were posted for nobody. */
const POSTED_GUEST = sql<
  string | null
>`(select p.id from ledger_entries e join people p on p.id = e.person_id
  where e.subject_id = gifts.id and e.kind = 'gift' and p.kind = 'guest' limit 1)`;
const IS_ATTACHABLE = and(not(gifts.anonymous), eq(gifts.personId, POSTED_GUEST));
/** A gift that its payer claimed leaves its payment with the guest. */
const IS_ATTACHED = and(
  ne(gifts.personId, POSTED_GUEST),
  sql`not exists (select from payments p where p.id = gifts.id and p.person_id <> gifts.person_id)`,
);

function giftsAt(
  db: Db,
  principal: Principal,
  reach: Reach,
  search: GiftSearch,
  which: SQL | undefined,
): Listing<ChurchGift> {
  const listing = churchGiftListing(db, principal, reach, { ...search, sort: '-date' });
  return { ...listing, scope: and(listing.scope, eq(gifts.churchId, reach.church.id), which) };
}

export function guestGiftListing(
  db: Db,
  principal: Principal,
  reach: Reach,
  search: GiftSearch,
): Listing<ChurchGift> {
  return giftsAt(db, principal, reach, search, and(eq(gifts.status, 'success'), IS_ATTACHABLE));
}

export async function memberGiftListing(
  db: Db,
  principal: Principal,
  id: string,
  search: GiftSearch,
): Promise<Listing<MemberGift>> {
  const { entry, reach } = await reachEntry(db, principal, ['Roll:CanView', 'Giver:CanView'], id);
  const theirs = and(
    eq(gifts.personId, entry.personId),
    not(gifts.anonymous),
    isNotNull(gifts.receivedAt),
  );
  // Like the member's statement, it goes by the day of each gift, whenever that was posted.
  const listing = giftsAt(
    db,
    principal,
    reach,
    { q: search.q },
    and(theirs, withinDays(gifts.giftDay, search)),
  );
  return {
    ...listing,
    order: { key: [gifts.giftDay, gifts.createdAt], descending: true },
    async load(ids) {
      const attached = await db
        .select({ id: gifts.id })
        .from(gifts)
        .where(and(inArray(gifts.id, ids), IS_ATTACHED));
      return (await listing.load(ids)).map((gift) => ({
        ...gift,
        attached: attached.some((each) => each.id === gift._id),
      }));
    },
  };
}

interface Handed {
  entry: RollEntry;
  gift: Gift;
  guestId: string | null;
  is: (condition: SQL | undefined) => Promise<boolean>;
}

async function withGift(
  ctx: LocalContext,
  { id, gift_id: giftId }: { id: string; gift_id: string },
  caller: SignedInCaller,
  work: (tx: LocalContext, handed: Handed) => Promise<void>,
): Promise<void> {
  const { reach } = await reachEntry(
    ctx.db,
    caller.principal,
    ['Roll:CanUpdate', 'Giver:CanView'],
    id,
  );
  await changeRoll(ctx, reach.church.id, async (tx) => {
    const { db } = tx;
    const it = and(eq(gifts.id, giftId), giftsAt(db, caller.principal, reach, {}, undefined).scope);
    await db
      .select({ id: payments.id })
      .from(payments)
      .where(eq(payments.id, giftId))
      .for('no key update');
    const [found] = await db
      .select({ gift: gifts, guestId: POSTED_GUEST })
      .from(gifts)
      .where(it)
      .for('no key update');
    if (!found) throw new ApiError('gift_not_found', { field: 'gift_id' });
    const is = async (condition: SQL | undefined): Promise<boolean> =>
      (await db.$count(gifts, and(it, condition))) > 0;
    await work(tx, { ...found, entry: await getEntry(db, id), is });
  });
}

async function hand(
  tx: LocalContext,
  caller: SignedInCaller,
  gift: Gift,
  guestId: string,
  toId: string,
): Promise<void> {
  const attaching = toId !== guestId;
  await tx.db
    .update(people)
    .set({ mergedIntoId: attaching ? toId : null })
    .where(eq(people.id, guestId));
  await moveGifts(tx, gift.personId, toId, eq(gifts.id, gift.id));
  await auditStaff(tx, caller, {
    action: attaching ? 'gift.attached' : 'gift.detached',
    subjectId: gift.id,
    churchId: gift.churchId,
    before: { person_id: gift.personId },
    after: { person_id: toId },
  });
}

export function attachGuestGift(
  ctx: LocalContext,
  ids: { id: string; gift_id: string },
  caller: SignedInCaller,
): Promise<void> {
  return withGift(ctx, ids, caller, async (tx, { entry, gift, guestId, is }) => {
    if (gift.personId === entry.personId && (await is(IS_ATTACHED))) return;
    if (guestId === null || !(await is(IS_ATTACHABLE))) throw new ApiError('gift_not_attachable');
    await hand(tx, caller, gift, guestId, entry.personId);
  });
}

export function detachGuestGift(
  ctx: LocalContext,
  ids: { id: string; gift_id: string },
  caller: SignedInCaller,
): Promise<void> {
  return withGift(ctx, ids, caller, async (tx, { entry, gift, guestId, is }) => {
    if (guestId === null || gift.personId !== entry.personId || !(await is(IS_ATTACHED)))
      throw new ApiError('gift_not_attached');
    await hand(tx, caller, gift, guestId, guestId);
  });
}
