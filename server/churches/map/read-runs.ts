import { and, count, eq, inArray, sql } from 'drizzle-orm';
import type { ChurchRun, ChurchRunItem } from '#common/churches/api/church-runs.ts';
import type { RunItemStatus } from '#common/churches/churches.ts';
import { readInvitations } from '#server/identity/core/invitation-store.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { CHURCH_ADMINISTRATOR } from '#server/identity/core/seed-roles.ts';
import { accounts, invitations } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { equals } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import type { Principal } from '#server/platform/principal.ts';
import { applications } from '../core/tables/applications.ts';
import { churches, churchRunItems, churchRuns } from '../core/tables/churches.ts';

async function loadRuns({ db, clock }: LocalContext, ids: string[]): Promise<ChurchRun[]> {
  const { runId, status } = churchRunItems;
  const tallies = await db
    .select({ runId, status, found: count() })
    .from(churchRunItems)
    .where(inArray(runId, ids))
    .groupBy(runId, status);
  const rows = await db
    .select({ run: churchRuns, author: people.name })
    .from(churchRuns)
    .leftJoin(accounts, eq(accounts.id, churchRuns.accountId))
    .leftJoin(people, eq(people.id, accounts.personId))
    .where(inArray(churchRuns.id, ids));
  return rows.map(({ run, author }) => {
    const counts = { pending: 0, held: 0, completed: 0, failed: 0, cancelled: 0 };
    for (const tally of tallies) if (tally.runId === run.id) counts[tally.status] = tally.found;
    return {
      _id: run.id,
      action: run.action,
      total: Object.values(counts).reduce((all, each) => all + each),
      counts,
      waits_for_gateway:
        counts.pending > 0 && run.pausedUntil !== null && run.pausedUntil > clock.now(),
      started_by: author ?? '',
      started_at: run.createdAt.toISOString(),
    };
  });
}

export function runListing(ctx: LocalContext): Listing<ChurchRun> {
  return {
    table: churchRuns,
    scope: undefined,
    order: { key: churchRuns.createdAt, descending: true },
    load: (ids) => loadRuns(ctx, ids),
  };
}

export async function showRun(ctx: LocalContext, id: string): Promise<ChurchRun> {
  const [run] = await loadRuns(ctx, [id]);
  if (!run) throw new ApiError('not_found', { field: 'id' });
  return run;
}

async function loadItems(ctx: LocalContext, ids: string[]): Promise<ChurchRunItem[]> {
  const rows = await ctx.db
    .select({ item: churchRunItems, status: churches.status, account: churches.payoutAccount })
    .from(churchRunItems)
    .leftJoin(
      applications,
      and(eq(applications.id, churchRunItems.subjectId), eq(applications.status, 'approved')),
    )
    .leftJoin(
      churches,
      eq(churches.id, sql`coalesce(${applications.churchId}, ${churchRunItems.subjectId})`),
    )
    .where(inArray(churchRunItems.id, ids));
  const churchIds = rows.map(({ item }) => item.subjectId);
  const invited = await readInvitations(
    ctx,
    and(inArray(invitations.churchId, churchIds), eq(invitations.role, CHURCH_ADMINISTRATOR)),
  );
  return rows.map(({ item, status, account: inUse }) => {
    const account = item.status === 'held' ? item.account : (inUse ?? item.account);
    return {
      _id: item.id,
      church_id: item.subjectId,
      name: item.name,
      status: item.status,
      error: item.error,
      live: status === 'approved',
      invitation: invited.find(({ churchId }) => churchId === item.subjectId)?.state ?? null,
      account_name: account?.account_name ?? null,
      bank_name: account?.bank_name ?? null,
      account_number: account?.account_number ?? null,
      doubts: item.doubts,
    };
  });
}

export function itemListing(
  ctx: LocalContext,
  runId: string,
  principal: Principal,
  status?: RunItemStatus,
): Listing<ChurchRunItem> {
  return {
    table: churchRunItems,
    scope: and(
      eq(churchRunItems.runId, runId),
      narrowById(principal, 'Church:CanView', churchRunItems.subjectId),
    ),
    filter: equals(churchRunItems.status, status),
    order: {
      key: sql`(case ${churchRunItems.status} when 'held' then '0' when 'failed' then '1' else '2' end || ${churchRunItems.name})`,
      descending: false,
    },
    load: (ids) => loadItems(ctx, ids),
  };
}
