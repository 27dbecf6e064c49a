import { sql } from 'drizzle-orm';
import type { Names } from '#common/platform/languages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { storePlaces } from './add-offering-type.ts';
import { offeringTypes } from './tables/offering-types.ts';

/** For a gift that comes back after its type was lost. The type returns archived, for that church, until an admin says more. */
export async function restoreType(
  tx: LocalContext,
  id: string,
  names: Names,
  churchId: string,
): Promise<void> {
  const now = tx.clock.now();
  const added = await tx.db
    .insert(offeringTypes)
    .values({
      id,
      names,
      position: sql`(select coalesce(max(position), 0) + 1 from offering_types)`,
      everyChurch: false,
      archivedAt: now,
      createdAt: now,
    })
    .onConflictDoNothing()
    .returning({ id: offeringTypes.id });
  if (added.length > 0) await storePlaces(tx.db, id, [{ churchId, andUnder: false }]);
}
