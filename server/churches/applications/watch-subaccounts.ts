import { and, eq, sql } from 'drizzle-orm';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type Context } from '#server/platform/context.ts';
import { textList } from '#server/platform/db/batches.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import { callGateway, readEveryPage } from '#server/platform/limits/call-gateway.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { churches } from '../core/tables/churches.ts';

const unverified = eq(churches.subaccountVerified, false);

/** Asks about each that waits, for as long as the budget lasts. Chance picks the order, so that all get their turn. */
async function checkEachSubaccount(ctx: Context, codes: string[]): Promise<string[]> {
  const waiting = await ctx.db
    .select({ code: sql<string>`${churches.subaccountCode}` })
    .from(churches)
    .where(and(unverified, sql`${churches.subaccountCode} in ${textList(codes)}`))
    .orderBy(sql`random()`);
  const verified = [];
  for (const { code } of waiting) {
    const answer = await callGateway(ctx, 'subaccounts', 'background', (gateway) =>
      gateway.getSubaccount(code),
    );
    if (answer.kind === 'ok' && answer.value.verified) verified.push(code);
    if (answer.kind !== 'ok' && answer.kind !== 'refused') break;
  }
  return verified;
}

/** The gateway verifies a new subaccount in its own time, and sends no word of it. Its list may tell of them all. */
export async function watchSubaccounts(ctx: Context): Promise<void> {
  if ((await ctx.db.$count(churches, unverified)) === 0) return;
  const windowMs = Math.max(ctx.config.settlementPollMs, MINUTE_MS);
  if (
    !(await consumeRateLimit(ctx, { key: `poll:subaccounts:${windowMs}`, cap: 1, windowMs }))
      .allowed
  )
    return;
  const answer = await readEveryPage(ctx, 'subaccounts', 'background', (gateway, page) =>
    gateway.listSubaccounts(new Date(0), page),
  );
  if (answer.kind !== 'ok') return;
  const listedAs = (state: boolean | null): string[] =>
    answer.value.flatMap(({ code, verified }) => (verified === state ? code : []));
  const codes = [...listedAs(true), ...(await checkEachSubaccount(ctx, listedAs(null)))];
  await inTransaction(ctx, async (tx) => {
    const changed = await tx.db
      .update(churches)
      .set({ subaccountVerified: true })
      .where(and(unverified, sql`${churches.subaccountCode} in ${textList(codes)}`))
      .returning();
    for (const { id, name } of changed)
      await recordAudit(tx, {
        action: 'church.checked',
        subjectId: id,
        churchId: id,
        before: { name, subaccount_verified: false },
        after: { name, subaccount_verified: true },
      });
    if (changed.length > 0) await publishChange(tx, 'church', 'admins');
  });
}
