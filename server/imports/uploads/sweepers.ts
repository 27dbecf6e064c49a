import { and, asc, eq, inArray, lt, lte, type SQL } from 'drizzle-orm';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { callerOnBehalf } from '#server/identity/auth/act-on-behalf.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { runHeavy } from '#server/platform/heavy-work.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import { imports, type ImportRow } from '../core/tables/imports.ts';
import { IS_OPEN, mayImport } from '../core/upload-store.ts';
import { forgetUndoRecords } from '../members/undo-records.ts';
import { COMPLETED, KINDS, readImport, resultOf, saveImport } from './check-import.ts';

const HOLD_MS = 2 * MINUTE_MS;
const KEPT_MS = DAY_MS;
const UNDER_WAY = inArray(imports.status, ['checking', 'saving']);

async function runImport(ctx: LocalContext, upload: ImportRow): Promise<void> {
  const kind = KINDS[upload.kind];
  const own = and(eq(imports.id, upload.id), UNDER_WAY);
  const note = (changes: Partial<ImportRow>): Promise<unknown> =>
    ctx.db
      .update(imports)
      .set({ ...changes, heldUntil: addMs(ctx.clock.now(), HOLD_MS) })
      .where(own);
  try {
    const { churchId, accountId, content } = upload;
    const caller = accountId !== null && (await callerOnBehalf(ctx, accountId, upload));
    if (!content || !caller || !(await mayImport(ctx.db, caller.principal, churchId)))
      throw new ApiError('forbidden');
    const read = await readImport(ctx, { ...upload, content }, (checkedCount) =>
      note({ checkedCount }),
    );
    await note({ status: 'saving' });
    await inTransaction(ctx, async (tx) => {
      // If saving outlasts the hold, whoever takes over waits here, and then finds it done.
      if (
        (await tx.db.select({ id: imports.id }).from(imports).where(own).for('update')).length === 0
      )
        return;
      const checked = await saveImport(tx, kind, read, upload, { caller, churchId });
      await tx.db
        .update(imports)
        .set({ ...resultOf(checked), ...(checked.ready && COMPLETED) })
        .where(own);
    });
  } catch (err) {
    ctx.log.error({ err }, 'An import failed');
    await note({ status: 'failed' });
  }
}

function isDue({ clock }: LocalContext): SQL | undefined {
  return and(UNDER_WAY, lte(imports.heldUntil, clock.now()));
}

async function claimAndRun(ctx: LocalContext, id: string): Promise<void> {
  const [upload] = await ctx.db
    .update(imports)
    .set({ heldUntil: addMs(ctx.clock.now(), HOLD_MS) })
    .where(and(eq(imports.id, id), isDue(ctx)))
    .returning();
  if (upload) await runImport(ctx, upload);
}

/** An import that a crash cut short has saved nothing, and starts again once its hold runs out. */
async function sweepImports(ctx: LocalContext): Promise<void> {
  const [due] = await ctx.db
    .select({ id: imports.id })
    .from(imports)
    .where(isDue(ctx))
    .orderBy(asc(imports.createdAt))
    .limit(1);
  if (due) await runHeavy('spreadsheet', () => claimAndRun(ctx, due.id), { background: true });
}

async function forgetOpenUploads({ db, clock }: LocalContext): Promise<void> {
  await db.delete(imports).where(and(IS_OPEN, lt(imports.createdAt, addMs(clock.now(), -KEPT_MS))));
}

export function importSweepers(ctx: Context): Sweeper[] {
  return [
    { name: 'imports', everyMs: SECOND_MS, run: () => sweepImports(ctx) },
    { name: 'open uploads', everyMs: HOUR_MS, run: () => forgetOpenUploads(ctx) },
    { name: 'undo records', everyMs: HOUR_MS, run: () => forgetUndoRecords(ctx) },
  ];
}
