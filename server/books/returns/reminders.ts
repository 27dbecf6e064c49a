import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { remindOfReturns } from '#common/books/api/returns.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { formatDay } from '#common/platform/days.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows } from '#server/platform/db/database.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { hasEnded } from './assembly-months.ts';
import { assembliesIn, monthsAt } from './read-overview.ts';
import { alertOfReturn } from './sign-return.ts';

const BATCH_SIZE = 25;
const MAX_BATCHES = 20;

type Reminded = CallOutput<typeof remindOfReturns>;

/** One statement, however many they are. The sweeper then tells their staff. */
export async function queueReturnReminders(
  ctx: LocalContext,
  churchScope: ChurchScope,
  month: string,
  caller: SignedInCaller,
): Promise<Reminded> {
  const { church, through } = churchScope;
  if (church.level === 'assembly' && through === null) throw new ApiError('level_above_only');
  const ruled = (await monthsAt(ctx, churchScope)).find((each) => each.month === month);
  if (!ruled) throw new ApiError('return_not_found', { field: 'month' });
  if (!hasEnded(ctx, church, ruled)) throw new ApiError('month_not_ended');
  const now = ctx.clock.now();
  return inTransaction(ctx, async (tx) => {
    const counts = onlyRow(
      await queryRows<Reminded>(
        tx.db,
        sql`with owing as ${assembliesIn(churchScope, ruled)},
        staffed as (
          select church_id from owing where church_id in (
            select held.church_id from account_roles held
            join roles on roles.key = held.role_key join accounts on accounts.id = held.account_id
            where 'manage_returns' = any(roles.flags) and accounts.status = 'active')
        ), asked as (
          insert into return_reminders (month, church_id, asked_at, waiting)
          select ${month}, church_id, ${now.toISOString()}, true from staffed order by church_id
          on conflict (month, church_id) do update set asked_at = excluded.asked_at, waiting = true
          where return_reminders.asked_at <= ${addMs(now, -DAY_MS).toISOString()}
          returning church_id
        )
        select (select count(*) from asked) as reminded_count,
          (select count(*) from staffed) - (select count(*) from asked) as recent_count,
          (select count(*) from owing) - (select count(*) from staffed) as unstaffed_count`,
      ),
    );
    if (counts.reminded_count > 0) {
      await auditStaff(tx, caller, {
        action: 'return.reminded',
        subjectId: church.id,
        churchId: church.id,
        after: { month: formatDay(month), count: counts.reminded_count },
      });
      await publishToChurches(tx, [church.id]);
    }
    return counts;
  });
}

export async function sendReminders(ctx: LocalContext): Promise<void> {
  for (let batch = 0; batch < MAX_BATCHES; batch += 1) {
    const taken = await inTransaction(ctx, async (tx) => {
      const due = await queryRows<{ churchId: string; month: string; signed: boolean }>(
        tx.db,
        sql`update return_reminders asked set waiting = false
          where (month, church_id) in (
            select month, church_id from return_reminders where waiting
            order by asked_at limit ${BATCH_SIZE} for update skip locked)
          returning church_id as "churchId", month, exists (
            select from returns r where r.church_id = asked.church_id and r.month = asked.month and r.status = 'signed'
          ) as signed`,
      );
      for (const { churchId, month, signed } of due)
        if (!signed)
          await alertOfReturn(tx, await getChurch(tx.db, churchId), month, 'return_reminder');
      return due.length;
    });
    if (taken < BATCH_SIZE) return;
    await nextTurn();
  }
}
