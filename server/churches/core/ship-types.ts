import type { Names } from '#common/platform/languages.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { readSetting, writeSetting } from '#server/platform/installation/settings.ts';
import { addOfferingType } from './add-offering-type.ts';

const USUAL_TYPES: Names[] = [
  { en: 'Tithe', de: 'Zehnter', fr: 'Dîme', pt: 'Dízimo' },
  { en: 'Offering', de: 'Kollekte', fr: 'Offrande', pt: 'Ofertório' },
  { en: 'Missions', de: 'Mission', fr: 'Missions', pt: 'Missões' },
  { en: 'Thanksgiving', de: 'Dankopfer', fr: 'Action de grâce', pt: 'Ação de graças' },
];

/** So that the first church can take a gift. Once only: a type that an admin removes stays away. */
export function seedOfferingTypes(ctx: LocalContext): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, 'setting:shipped');
    if ((await readSetting(tx.db, 'shipped')).offering_types) return;
    for (const names of USUAL_TYPES) await addOfferingType(tx, names);
    await writeSetting(tx.db, 'shipped', { offering_types: true });
  });
}
