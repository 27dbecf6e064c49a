import { eq } from 'drizzle-orm';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { ussdTypeKeys } from '../core/tables/ussd.ts';
import type { KeyedType, Named } from '../core/ussd-steps.ts';

type StoredKey = typeof ussdTypeKeys.$inferSelect;

function readKeys(db: Db, churchId: string): Promise<StoredKey[]> {
  return db.select().from(ussdTypeKeys).where(eq(ussdTypeKeys.churchId, churchId));
}

function withoutKey(types: Named[], keys: StoredKey[]): Named[] {
  return types.filter(({ id }) => !keys.some((each) => each.offeringTypeId === id));
}

async function addKeys(tx: Db, churchId: string, types: Named[]): Promise<StoredKey[]> {
  await lockKey(tx, `ussd-type-keys:${churchId}`);
  const keys = await readKeys(tx, churchId);
  const lastKey = Math.max(0, ...keys.map(({ key }) => key));
  const added = withoutKey(types, keys).map(({ id }, index) => ({
    churchId,
    offeringTypeId: id,
    key: lastKey + index + 1,
  }));
  if (added.length > 0) await tx.insert(ussdTypeKeys).values(added);
  return [...keys, ...added];
}

/** A church's types in the order of their keys. One that its menu has never shown takes the next key, for good. */
export async function assignMenuKeys(
  tx: Db,
  churchId: string,
  types: Named[],
): Promise<KeyedType[]> {
  const known = await readKeys(tx, churchId);
  const keys = withoutKey(types, known).length > 0 ? await addKeys(tx, churchId, types) : known;
  return keys
    .toSorted((a, b) => a.key - b.key)
    .flatMap(({ key, offeringTypeId }) => {
      const type = types.find(({ id }) => id === offeringTypeId);
      return type ? { ...type, key } : [];
    });
}
