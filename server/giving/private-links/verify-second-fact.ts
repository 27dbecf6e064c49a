import { inArray } from 'drizzle-orm';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { matchesSecondFact, type Facts } from '#server/members/core/second-fact.ts';
import { mergedEntries } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import {
  refundRateLimit,
  resetRateLimit,
  consumeRateLimit,
  type RateLimit,
} from '#server/platform/limits/budgets.ts';
import { digest } from '#server/platform/tokens.ts';

/** A member number has few digits, so this is for as long as a link lasts, and not for an hour. */
const WRONG_ANSWERS = 6;

type Asked = Facts & { id: string };

/** All the links that went to one address about one member share it. It starts afresh once staff mend a fact. */
function wrongAnswersOf({ id, memberNumber, bornOn }: Asked, recipient: string): RateLimit {
  return {
    key: `second-fact:${digest(JSON.stringify([id, recipient, memberNumber, bornOn]))}`,
    cap: WRONG_ANSWERS,
    windowMs: STATEMENTS_KEPT_DAYS * DAY_MS,
  };
}

/** Gives the one of some members, who share an address, whose second fact was typed. A transaction that its refusal undid would forget the wrong answer. */
export async function verifySecondFact<Entry extends Asked>(
  ctx: LocalContext,
  entries: Entry[],
  recipient: string,
  typed: string,
): Promise<Entry> {
  const open: Entry[] = [];
  for (const entry of entries)
    if ((await consumeRateLimit(ctx, wrongAnswersOf(entry, recipient))).allowed) open.push(entry);
  if (open.length === 0) throw new ApiError('link_locked');
  const known = open.find((entry) => matchesSecondFact(entry, typed));
  if (!known) throw new ApiError('wrong_fact', { field: 'fact' });
  for (const entry of open)
    await (entry === known ? resetRateLimit : refundRateLimit)(
      ctx,
      wrongAnswersOf(entry, recipient),
    );
  return known;
}

/** The records that were merged into some entries. A link that went to one of their contacts goes on working. */
export function mergedInto(
  db: Db,
  entryIds: string[],
): Promise<(typeof mergedEntries.$inferSelect)[]> {
  return db.select().from(mergedEntries).where(inArray(mergedEntries.entryId, entryIds));
}
