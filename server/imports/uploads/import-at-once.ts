import { eq } from 'drizzle-orm';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { digestOf } from '../core/choices.ts';
import type { ReadTable } from '../core/read-rows.ts';
import { imports } from '../core/tables/imports.ts';
import {
  COMPLETED,
  KINDS,
  saveImport,
  type CheckedImport,
  type ImportFile,
} from './check-import.ts';

/** Imports a file that was never uploaded, and lists it like one that was. Nothing is kept unless it is ready. */
export function importAtOnce(
  ctx: LocalContext,
  { kind, churchId, content, name, id }: ImportFile & { id: string; name: string },
  read: ReadTable,
  caller: SignedInCaller | null,
): Promise<CheckedImport> {
  return inTransaction(ctx, async (tx) => {
    await tx.db.insert(imports).values({
      ...COMPLETED,
      id,
      kind,
      churchId,
      name,
      digest: digestOf(content),
      choices: read.choices,
      rowCount: read.table.lines.length,
      counts: { added: 0, changed: 0, unchanged: 0 },
      accountId: caller?.principal.user._id,
      address: caller?.address ?? '',
      language: caller?.language ?? 'en',
      createdAt: tx.clock.now(),
    });
    const checked = await saveImport(tx, KINDS[kind], read, { id, name }, { caller, churchId });
    if (checked.ready)
      await tx.db.update(imports).set({ counts: checked.plan.counts }).where(eq(imports.id, id));
    else await tx.db.delete(imports).where(eq(imports.id, id));
    return checked;
  });
}
