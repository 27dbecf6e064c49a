import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { downloadMemberStatement } from '#common/giving/api/statements.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { PDF_TYPE } from '#common/platform/uploads.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { auditMember, getAuthorizedEntry } from '#server/members/roll/entry-access.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { assertDateOrder } from '#server/platform/lists/filters.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import {
  statementFiles,
  statementItems,
  statementRuns,
  type StatementItem,
} from '../core/tables/statements.ts';
import { ownLinkedStatement } from '../history/statement-links.ts';
import { orderOf, type Order } from './gather-statements.ts';
import { printStatements, statementFileName, type Printing } from './print-statements.ts';
import { followMerges } from './read-addressees.ts';
import { addresseeOfLink } from './reopen-statement.ts';
import { getAuthorizedRun, STATEMENT_GRANTS } from './run-store.ts';

const LINK_OPENINGS_PER_HOUR = 30;

function auditPrinting(
  ctx: LocalContext,
  caller: SignedInCaller,
  subjectId: string,
  { churchScope, from, to }: Order,
): Promise<void> {
  return auditStaff(ctx, caller, {
    action: 'statement_run.exported',
    subjectId,
    churchId: churchScope.church.id,
    after: { from, to },
  });
}

export async function runFile(
  ctx: LocalContext,
  id: string,
  part: number,
  caller: SignedInCaller,
): Promise<Download> {
  const run = await getAuthorizedRun(ctx.db, caller.principal, id);
  const [stored] = await ctx.db
    .select()
    .from(statementFiles)
    .where(and(eq(statementFiles.runId, id), eq(statementFiles.part, part)));
  if (!stored) throw new ApiError('not_found', { field: 'part' });
  const order = await orderOf(ctx.db, run);
  await auditPrinting(ctx, caller, id, order);
  const name = statementFileName({ ...run, ...order }) + (part > 1 ? `-${part}` : '');
  return { name: `${name}.pdf`, type: PDF_TYPE, content: stored.content };
}

interface Found {
  item: StatementItem;
  printing: Printing;
}

async function findStatement({ db }: LocalContext, which: SQL | undefined): Promise<Found> {
  const [found] = await db
    .select({ item: statementItems, run: statementRuns })
    .from(statementItems)
    .innerJoin(statementRuns, eq(statementRuns.id, statementItems.runId))
    .where(which);
  if (!found) throw new ApiError('not_found');
  const { item, run } = found;
  const language = item.language ?? run.language;
  return { item, printing: { ...run, ...(await orderOf(db, run)), twoSided: false, language } };
}

export async function runStatementFile(
  ctx: LocalContext,
  id: string,
  itemId: string,
  caller: SignedInCaller,
): Promise<Download> {
  await getAuthorizedRun(ctx.db, caller.principal, id);
  const { item, printing } = await findStatement(
    ctx,
    and(eq(statementItems.runId, id), eq(statementItems.id, itemId)),
  );
  const entryIds = item.entryIds.map(await followMerges(ctx.db, item.entryIds));
  if ((await ctx.db.$count(rollEntries, inArray(rollEntries.id, entryIds))) === 0)
    throw new ApiError('not_found');
  await auditPrinting(ctx, caller, id, printing);
  return printStatements(ctx, printing, [item]);
}

function throttleOpenings(ctx: LocalContext, id: string): Promise<void> {
  return throttle(ctx, { key: `statements:${id}`, cap: LINK_OPENINGS_PER_HOUR, windowMs: HOUR_MS });
}

/** What a link opens, whether a church sent it or a member had it sent to herself. */
export async function linkedStatementFile(
  ctx: LocalContext,
  token: string,
  caller: Caller,
  fact?: string,
): Promise<Download> {
  const own = await ownLinkedStatement(ctx, token, caller);
  if (own) return throttleOpenings(ctx, own.id).then(own.print);

  const { item, printing } = await findStatement(ctx, eq(statementItems.tokenHash, digest(token)));
  const shown = await addresseeOfLink(ctx, printing.churchScope.church, item, { token, fact });
  await throttleOpenings(ctx, item.id);
  return printStatements(ctx, printing, [shown]);
}

export async function memberStatementFile(
  ctx: LocalContext,
  id: string,
  { from, to, language }: ParsedInput<typeof downloadMemberStatement>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  assertDateOrder({ from, to });
  const { entry, churchScope } = await getAuthorizedEntry(
    ctx.db,
    caller.principal,
    STATEMENT_GRANTS,
    id,
  );
  const order = { churchScope, from, to };
  await auditMember(ctx, caller, entry, {
    action: 'roll_entry.statement_made',
    after: { from, to },
  });
  const printing = {
    ...order,
    itemised: true,
    twoSided: false,
    language: language ?? caller.language,
  };
  return printStatements(ctx, printing, [{ name: entry.name, entryIds: [id] }]);
}
