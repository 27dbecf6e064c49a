import { and, eq, type SQL } from 'drizzle-orm';
import { downloadMemberTitheCard, type TitheCard } from '#common/giving/api/tithe-card.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { inChurchScope } from '#server/churches/core/church-scope.ts';
import type { RollEntry } from '#server/members/core/tables/people.ts';
import { auditMember, getAuthorizedEntry } from '#server/members/roll/entry-access.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readTitheCards } from '../core/read-tithe-cards.ts';
import { gifts } from '../core/tables/gifts.ts';
import { changeTitheMonths } from './change-months.ts';
import { printTitheCard } from './print-tithe-card.ts';

/** A member, with those of their gifts that the caller may see. An anonymous gift is credited to nobody. */
async function getMemberWithGifts(
  db: Db,
  { principal }: SignedInCaller,
  id: string,
  grant: Grant = 'Roll:CanView',
): Promise<{ entry: RollEntry; theirs: SQL | undefined }> {
  const { entry, churchScope } = await getAuthorizedEntry(
    db,
    principal,
    ['Giver:CanView', grant],
    id,
  );
  return { entry, theirs: and(eq(gifts.entryId, id), inChurchScope(gifts, churchScope)) };
}

export async function readMemberCards(
  db: Db,
  id: string,
  caller: SignedInCaller,
): Promise<TitheCard[]> {
  return readTitheCards(db, (await getMemberWithGifts(db, caller, id)).theirs);
}

export async function memberCardFile(
  ctx: LocalContext,
  id: string,
  query: ParsedInput<typeof downloadMemberTitheCard>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { year, language = caller.language } = query;
  const { entry, theirs } = await getMemberWithGifts(ctx.db, caller, id);
  const { name, memberNumber } = entry;
  const cards = await readTitheCards(ctx.db, theirs);
  const file = await printTitheCard(ctx, cards, {
    year,
    language,
    name,
    memberNumber,
    forStaff: true,
  });
  await auditMember(ctx, caller, entry, { action: 'roll_entry.tithe_card_made', after: { year } });
  return file;
}

export async function changeMemberMonths(
  ctx: LocalContext,
  { id, gift_id: giftId }: { id: string; gift_id: string },
  months: string[],
  caller: SignedInCaller,
): Promise<void> {
  const { theirs } = await getMemberWithGifts(ctx.db, caller, id, 'Roll:CanUpdate');
  await changeTitheMonths(ctx, { giftId, months, allowed: theirs, byStaff: true }, caller);
}
