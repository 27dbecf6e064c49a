import {
  CHURCH_LEVELS,
  normalizeChurchCode,
  type ChurchLevel,
} from '#common/churches/church-levels.ts';
import { foldName } from '#common/platform/fold-name.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { auditChurch } from './church-store.ts';
import { churches, type Church } from './tables/churches.ts';

export type NewChurch = Omit<
  typeof churches.$inferInsert,
  'id' | 'parentId' | 'searchText' | 'createdAt'
> & { id?: string };

export function searchTextOf({
  name,
  town,
  code,
}: Pick<NewChurch, 'name' | 'town' | 'code'>): string {
  return foldName(`${name} ${town ?? ''} ${code}`);
}

export function fitsUnder(level: ChurchLevel, parent: Church): boolean {
  return CHURCH_LEVELS.indexOf(level) === CHURCH_LEVELS.indexOf(parent.level) + 1;
}

export async function addChurch(
  tx: LocalContext,
  parent: Church | null,
  details: NewChurch,
  caller?: SignedInCaller,
): Promise<Church> {
  const { level, name, town } = details;
  if (parent && !fitsUnder(level, parent)) {
    throw new RangeError(`A church of level ${level} cannot lie under one of ${parent.level}`);
  }
  const code = normalizeChurchCode(details.code);
  const church = onlyRow(
    await tx.db
      .insert(churches)
      .values({
        ...details,
        id: details.id ?? tx.ids.uuid(),
        parentId: parent?.id,
        code,
        searchText: searchTextOf({ name, town, code }),
        createdAt: tx.clock.now(),
      })
      .returning(),
  );
  await auditChurch(tx, caller, church.id, 'added', {
    after: { name, code, level, parent_id: church.parentId },
  });
  return church;
}
