import { asc, eq, inArray, sql } from 'drizzle-orm';
import type { CountKit } from '#common/books/api/counts.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import type { Language } from '#common/platform/languages.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { countPins } from '../core/tables/counts.ts';
import { loadAccountNames } from './count-store.ts';
import { publicPinKey } from './pins.ts';
import { sendsReceiptsBySms } from './receipt-settings.ts';
import { payoutsWithin, walletIdsSince } from './wallet-ids.ts';

/** A cheap phone has to hold and search them. The server still knows the number of any other. */
const MOST_MEMBERS = 10_000;
const FORMER_NUMBERS = sql<string[] | null>`(select array_agg(m.member_number) from merged_entries m
  where m.entry_id = roll_entries.id and m.member_number is not null)`;

export async function readCountKit(
  { db, clock, config }: LocalContext,
  church: Church,
  language: Language,
): Promise<CountKit> {
  const today = dayIn(clock.now(), church.timeZone);
  const members = await db
    .select({
      _id: rollEntries.id,
      name: rollEntries.name,
      number: rollEntries.memberNumber,
      former_numbers: FORMER_NUMBERS,
      left: sql<boolean>`${rollEntries.status} in ('transferred', 'deceased')`.as('has_left'),
    })
    .from(rollEntries)
    .where(eq(rollEntries.churchId, church.id))
    .orderBy(
      sql`has_left`,
      asc(rollEntries.status),
      asc(rollEntries.searchName),
      asc(rollEntries.id),
    )
    .limit(MOST_MEMBERS);
  const counterIds = idsOf(await staffOf(db, church.id, 'count'));
  const nameOf = await loadAccountNames(db, counterIds);
  const pins = await db
    .select({ id: countPins.accountId })
    .from(countPins)
    .where(inArray(countPins.accountId, counterIds));
  return {
    types: (await acceptedTypes(db, church.id, language)).map(({ _id, names, is_tithe }) => ({
      _id,
      names,
      is_tithe,
    })),
    members: members.map(({ former_numbers: former, left, ...member }) => ({
      ...member,
      former_numbers: former ?? undefined,
      left: left || undefined,
    })),
    counters: counterIds
      .map((_id) => ({ _id, name: nameOf(_id), has_pin: pins.some(({ id }) => id === _id) }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    wallet_ids: await walletIdsSince(db, church.id, addDays(today, -60)),
    payouts: await payoutsWithin(db, church.id, { from: addDays(today, -30) }),
    pin_key: publicPinKey(config),
    receipts_by_sms: await sendsReceiptsBySms(db, church.id),
  };
}
