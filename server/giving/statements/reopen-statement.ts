import { inArray } from 'drizzle-orm';
import { dayIn } from '#common/platform/days.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { jointMembers } from '#server/members/core/joint-statements.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import type { StatementItem } from '../core/tables/statements.ts';
import { verifySecondFact, mergedInto } from '../private-links/verify-second-fact.ts';
import type { Addressee } from './gather-statements.ts';
import {
  followMerges,
  hasContact,
  isAddressSharedWithOthers,
  readHouseholdsOf,
} from './read-addressees.ts';

/** The app's page that asks for a second fact. */
export function statementPage(token: string): string {
  return `/statements/${token}`;
}

/**
 * Whose giving a link shows now. It is drawn anew each time, so it stops once staff mend a wrong
 * address, and leaves out whoever no longer shares a statement with its reader.
 */
export async function addresseeOfLink(
  ctx: LocalContext,
  church: Church,
  { entryIds, email, phone }: StatementItem,
  { token, fact }: { token: string; fact?: string },
): Promise<Addressee> {
  const { db, clock } = ctx;
  const address = email ?? phone;
  const ids = entryIds.map(await followMerges(db, entryIds));
  const households = await readHouseholdsOf(db, church.id, inArray(rollEntries.id, ids));
  const named = households.flat().filter(({ isChosen }) => isChosen);
  const merged = (await mergedInto(db, ids)).filter((record) => hasContact(record, address));
  const owner = named.find(({ account }) =>
    email === null
      ? account?.phoneConfirmed && account.phone === address
      : account?.emailConfirmed && account.email === address,
  );
  const written = named.filter(
    (member) => hasContact(member, address) || merged.some(({ entryId }) => entryId === member.id),
  );
  if (address === null || (!owner && written.length === 0)) throw new ApiError('not_found');
  const reader = owner ?? (fact && (await verifySecondFact(ctx, written, address, fact)));
  if (!reader) throw new ApiError('fact_needed', { page: statementPage(token) });

  const household = households.find((members) => members.includes(reader)) ?? [];
  const sharing = jointMembers(
    household.filter(({ isChosen }) => isChosen),
    dayIn(clock.now(), church.timeZone),
  );
  return sharing.includes(reader) &&
    (owner || !isAddressSharedWithOthers(household, sharing, address))
    ? { name: reader.household ?? reader.name, entryIds: idsOf(sharing) }
    : { name: reader.name, entryIds: [reader.id] };
}
