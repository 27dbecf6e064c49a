import { eq } from 'drizzle-orm';
import type { Db } from '../../db/database.ts';
import { settings } from './tables.ts';

export interface Settings {
  /** What made this database. A demo's invented gifts must never meet real ones. */
  origin: { kind: 'demo' | 'real' | 'unclaimed' };
  branding: { name: string };
  fees: { gateway_basis_points: number; platform_basis_points: number };
}

const DEFAULTS: Settings = {
  origin: { kind: 'unclaimed' },
  branding: { name: 'Offertory' },
  fees: { gateway_basis_points: 195, platform_basis_points: 0 },
};

export async function readSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
): Promise<Settings[Name]> {
  const [row] = await db.select().from(settings).where(eq(settings.name, name));
  return { ...DEFAULTS[name], ...(row?.value as Partial<Settings[Name]> | undefined) };
}

export async function writeSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
  value: Settings[Name],
): Promise<void> {
  await db
    .insert(settings)
    .values({ name, value })
    .onConflictDoUpdate({ target: settings.name, set: { value } });
}
