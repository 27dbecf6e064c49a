import { and, asc, eq, inArray, lt } from 'drizzle-orm';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { callerOnBehalf } from '#server/identity/auth/sessions.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context, LocalContext } from '#server/platform/context.ts';
import { runHeavy } from '#server/platform/heavy-work.ts';
import { isDue, type Lease } from '#server/platform/jobs/lease.ts';
import { workOnRun, type Run } from '#server/platform/jobs/run.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import { imports } from '../core/tables/imports.ts';
import { IS_OPEN, mayImport } from '../core/upload-store.ts';
import { purgeUndoRecords } from '../members/undo-import.ts';
import { COMPLETED, KINDS, readImport, resultOf, saveImport } from './check-import.ts';

const KEPT_MS = DAY_MS;
const LEASE: Lease<typeof imports> = {
  table: imports,
  key: imports.id,
  until: 'heldUntil',
  ms: 2 * MINUTE_MS,
  only: inArray(imports.status, ['checking', 'saving']),
};

async function runImport(ctx: LocalContext, run: Run<typeof imports>): Promise<void> {
  const upload = run.row;
  const { id, kind, churchId, accountId, content } = upload;
  const caller = accountId !== null && (await callerOnBehalf(ctx, accountId, upload));
  if (!content || !caller || !(await mayImport(ctx.db, caller.principal, churchId)))
    throw new ApiError('forbidden');
  const read = await readImport(ctx, { ...upload, content }, (checkedCount) =>
    run.save({ checkedCount }),
  );
  await run.save({ status: 'saving' });
  // If saving outlasts the lease, whoever would take over waits for it, and then finds it done.
  await run.transaction(async (tx) => {
    const checked = await saveImport(tx, KINDS[kind], read, upload, { caller, churchId });
    await tx.db
      .update(imports)
      .set({ ...resultOf(checked), ...(checked.ready && COMPLETED) })
      .where(eq(imports.id, id));
  });
}

/** An import that a crash cut short has saved nothing, so it can begin again. */
async function sweepImports(ctx: LocalContext): Promise<void> {
  const [due] = await ctx.db
    .select({ id: imports.id })
    .from(imports)
    .where(isDue(LEASE, ctx.clock.now()))
    .orderBy(asc(imports.createdAt))
    .limit(1);
  if (!due) return;
  const work = (): Promise<void> =>
    workOnRun(ctx, due.id, {
      lease: LEASE,
      work: (run) => runImport(ctx, run),
      onFailure(run, err) {
        ctx.log.error({ err }, 'An import failed');
        return run.save({ status: 'failed' });
      },
    });
  await runHeavy('spreadsheet', work, { background: true });
}

async function purgeOpenUploads({ db, clock }: LocalContext): Promise<void> {
  await db.delete(imports).where(and(IS_OPEN, lt(imports.createdAt, addMs(clock.now(), -KEPT_MS))));
}

export function importSweepers(ctx: Context): Sweeper[] {
  return [
    { name: 'imports', everyMs: SECOND_MS, run: () => sweepImports(ctx) },
    { name: 'open uploads', everyMs: HOUR_MS, run: () => purgeOpenUploads(ctx) },
    { name: 'undo records', everyMs: HOUR_MS, run: () => purgeUndoRecords(ctx) },
  ];
}
