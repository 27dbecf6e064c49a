import { and, eq, sql } from 'drizzle-orm';
import { MINUTE_MS } from '#common/durations.ts';
import { inTransaction, type Context } from '../../context.ts';
import { textsIn } from '../../db/batches.ts';
import { announce } from '../../live/announce.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { churches } from '../churches/tables.ts';
import { spend } from '../limits/budgets.ts';
import { readEveryPage } from '../limits/call-gateway.ts';

/** The gateway verifies a new subaccount in its own time, and sends no word of it. One list tells of them all. */
export async function watchSubaccounts(ctx: Context): Promise<void> {
  const unverified = eq(churches.subaccountVerified, false);
  if ((await ctx.db.$count(churches, unverified)) === 0) return;
  const windowMs = Math.max(ctx.config.settlementPollMs, MINUTE_MS);
  if (!(await spend(ctx, { key: `poll:subaccounts:${windowMs}`, cap: 1, windowMs })).allowed)
    return;
  const answer = await readEveryPage(ctx, 'subaccounts', 'background', (gateway, page) =>
    gateway.listSubaccounts(new Date(0), page),
  );
  if (answer.kind !== 'ok') return;
  const codes = answer.value.flatMap(({ code, verified }) => (verified ? code : []));
  await inTransaction(ctx, async (tx) => {
    const changed = await tx.db
      .update(churches)
      .set({ subaccountVerified: true })
      .where(and(unverified, sql`${churches.subaccountCode} in ${textsIn(codes)}`))
      .returning();
    for (const { id, name } of changed)
      await recordAudit(tx, {
        action: 'church.checked',
        subjectId: id,
        churchId: id,
        before: { name, subaccount_verified: false },
        after: { name, subaccount_verified: true },
      });
    if (changed.length > 0) await announce(tx, 'church', 'admins');
  });
}
