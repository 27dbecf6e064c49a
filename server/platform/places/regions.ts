import { asc } from 'drizzle-orm';
import type { Region } from '#common/platform/api/places.ts';
import type { LocalContext } from '../context.ts';
import type { Db } from '../db/database.ts';
import { regions } from './tables.ts';

const GHANA_REGIONS = [
  'Ahafo',
  'Ashanti',
  'Bono',
  'Bono East',
  'Central',
  'Eastern',
  'Greater Accra',
  'North East',
  'Northern',
  'Oti',
  'Savannah',
  'Upper East',
  'Upper West',
  'Volta',
  'Western',
  'Western North',
];

/** Every installation has these, demo or not. */
export async function seedRegions({ db, ids }: LocalContext): Promise<void> {
  const rows = GHANA_REGIONS.map((name) => ({ id: ids.uuid(), country: 'GH', name }));
  await db.insert(regions).values(rows).onConflictDoNothing();
}

export function allRegions(db: Db): Promise<Region[]> {
  return db
    .select({ _id: regions.id, name: regions.name, country: regions.country })
    .from(regions)
    .orderBy(asc(regions.name));
}
