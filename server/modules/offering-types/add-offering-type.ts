import { sql } from 'drizzle-orm';
import type { Names } from '#common/languages.ts';
import type { LocalContext } from '../../context.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { churchOfferingTypes, offeringTypes } from './tables.ts';

/** Adds a type at the end of the form, for the churches given or else for all. Gives its id. */
export async function addOfferingType(
  tx: LocalContext,
  names: Names,
  churchIds: readonly string[] = [],
  origin: { ownerId?: string; personId?: string; address?: string } = {},
): Promise<string> {
  const id = tx.ids.uuid();
  const { ownerId, ...who } = origin;
  await tx.db.insert(offeringTypes).values({
    id,
    names,
    position: sql`(select coalesce(max(position), 0) + 1 from offering_types)`,
    everyChurch: churchIds.length === 0,
    ownerId,
    createdAt: tx.clock.now(),
  });
  for (const churchId of churchIds) {
    await tx.db.insert(churchOfferingTypes).values({ churchId, offeringTypeId: id });
  }
  await recordAudit(tx, {
    action: 'offering_type.added',
    subjectId: id,
    churchId: ownerId,
    ...who,
    after: { names, church_ids: churchIds },
  });
  return id;
}
