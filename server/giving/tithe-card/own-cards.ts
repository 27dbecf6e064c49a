import { downloadOwnTitheCard, type TitheCard } from '#common/giving/api/tithe-card.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { givenBy } from '../core/gift-visibility.ts';
import { readTitheCards } from '../core/read-tithe-cards.ts';
import { printTitheCard } from './print-tithe-card.ts';

export function readOwnCards(db: Db, { personId }: Principal): Promise<TitheCard[]> {
  return readTitheCards(db, givenBy(personId));
}

export async function ownCardFile(
  ctx: LocalContext,
  query: ParsedInput<typeof downloadOwnTitheCard>['query'],
  { principal, address, language: usual }: SignedInCaller,
): Promise<Download> {
  const { user, personId } = principal;
  const { year, language = usual } = query;
  const cards = await readOwnCards(ctx.db, principal);
  const file = await printTitheCard(ctx, cards, { year, language, name: user.name });
  await recordAudit(ctx, {
    action: 'account.tithe_card_made',
    subjectId: user._id,
    personId,
    address,
    after: { year },
  });
  return file;
}
