import { and, count, desc, eq, gt, gte, max, ne, sql } from 'drizzle-orm';
import type {
  getConsoleStats,
  getSignUpsGraph,
  listOnline,
} from '#common/console/api/admin-home.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { dayIn } from '#common/platform/days.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { addPeriods, startOfPeriod } from '#common/platform/periods.ts';
import { readStandings } from '#server/books/reports/read-dashboard.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { accounts, sessions } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { startOfDay, withinLocalDays } from '#server/platform/lists/filters.ts';
import { intervalFor, startsWithin } from '#server/platform/lists/intervals.ts';
import type { Principal } from '#server/platform/principal.ts';

const ONLINE_MS = 5 * MINUTE_MS;
const ONLINE_SHOWN = 8;
const USUAL_WEEKS = 12;
const USERS = and(ne(accounts.kind, 'admin'), eq(accounts.status, 'active'));

export async function readConsoleStats(
  ctx: LocalContext,
): Promise<CallOutput<typeof getConsoleStats>> {
  const { db } = ctx;
  const [standings, total, inTree, live] = await Promise.all([
    readStandings(ctx, null),
    db.$count(accounts, USERS),
    db.$count(churches),
    db.$count(churches, eq(churches.status, 'approved')),
  ]);
  const month = new Date(startOfPeriod('month', standings.today));
  return {
    ...standings,
    churches: { total: inTree, live },
    accounts: {
      total,
      new_this_month: await db.$count(accounts, and(USERS, gte(accounts.createdAt, month))),
    },
  };
}

export async function readSignUps(
  { db, clock }: LocalContext,
  query: ParsedInput<typeof getSignUpsGraph>['query'],
): Promise<CallOutput<typeof getSignUpsGraph>> {
  const { time_zone, to = dayIn(clock.now(), time_zone) } = query;
  const { from = addPeriods('week', startOfPeriod('week', to), -USUAL_WEEKS) } = query;
  const within = withinLocalDays(accounts.createdAt, { from, to, time_zone });
  const { interval = intervalFor({ from, to }) } = query;
  const starts = startsWithin({ from, to }, interval);
  // The bounds are worked out here, since the database may not know the zone by this name.
  const bounds = `{${starts.map((day) => startOfDay(day, time_zone).toISOString()).join(',')}}`;
  const rows = await db
    .select({
      bucket: sql<number>`width_bucket(${accounts.createdAt}, (select ${bounds}::text::timestamptz[]))`,
      kind: accounts.kind,
      total: count(),
    })
    .from(accounts)
    .where(and(USERS, within))
    .groupBy(sql`1, 2`);
  const totalOf = (kind: string, index: number): number =>
    rows.find((row) => row.kind === kind && row.bucket === index + 1)?.total ?? 0;
  return {
    interval,
    points: starts.map((day, index) => ({
      day,
      members: totalOf('member', index),
      church_users: totalOf('church', index),
    })),
  };
}

export async function readOnline(
  { db, clock }: LocalContext,
  principal: Principal,
): Promise<CallOutput<typeof listOnline>> {
  const lastSeen = max(sessions.lastSeenAt);
  const rows = await db
    .select({
      _id: accounts.id,
      name: people.name,
      kind: accounts.kind,
      church_name: churches.name,
      lastSeen,
      total: sql<number>`count(*) over ()`,
    })
    .from(sessions)
    .innerJoin(accounts, eq(accounts.id, sessions.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(churches, eq(churches.id, accounts.churchId))
    .where(
      and(
        gt(sessions.lastSeenAt, addMs(clock.now(), -ONLINE_MS)),
        gt(sessions.expiresAt, clock.now()),
        narrowById(principal, 'User:CanView', accounts.id),
      ),
    )
    .groupBy(accounts.id, people.id, churches.id)
    .orderBy(desc(lastSeen), accounts.id)
    .limit(ONLINE_SHOWN);
  return {
    total: rows[0]?.total ?? 0,
    data: rows.map(({ _id, name, kind, church_name, ...row }) => ({
      _id,
      name: name ?? '',
      is_admin: kind === 'admin',
      church_name,
      last_seen_at: (row.lastSeen ?? clock.now()).toISOString(),
    })),
  };
}
