import { sql } from 'drizzle-orm';
import type { PublicSettings } from '#common/identity/api/user.ts';
import type { Db } from '../db/database.ts';
import { lookup } from '../db/lookup.ts';
import { noteOwnChange, remembered } from '../db/remember.ts';
import { settings } from './tables.ts';

export interface Settings {
  /** What made this database. A demo's invented gifts must never meet real ones. */
  origin: { kind: 'demo' | 'real' | 'unclaimed' };
  /** What was added once, at the first start. */
  shipped: { offering_types: boolean };
  branding: { name: string; logo_id: string | null };
  /** When the gateway last called us. */
  gateway: { last_webhook_at: string | null };
  general_settings: Omit<PublicSettings, 'security_settings' | 'password_complexity_settings'>;
  security_settings: PublicSettings['security_settings'];
  password_complexity_settings: PublicSettings['password_complexity_settings'];
  fees: { gateway_basis_points: number; platform_basis_points: number };
}

const DEFAULTS: Settings = {
  origin: { kind: 'unclaimed' },
  shipped: { offering_types: false },
  branding: { name: 'Offertory', logo_id: null },
  gateway: { last_webhook_at: null },
  general_settings: { enable_maintenance_mode: false, allow_sign_ups: true },
  security_settings: {
    require_church_phone_verification: true,
    require_admin_mfa: true,
    require_staff_mfa: true,
    idle_timeout: 5,
    allow_keep_signed_in: true,
    allow_code_sign_in: true,
    password_expiry_days: 0,
  },
  password_complexity_settings: {
    enable_password_complexity_check: true,
    minimum_length: 8,
    include_upper_and_lower_cased_characters: true,
    include_special_character: true,
    include_number: true,
  },
  fees: { gateway_basis_points: 195, platform_basis_points: 0 },
};

const readStored = lookup(
  {},
  { name: settings.name, value: settings.value },
  () => sql`from ${settings}`,
);

function readSettings(db: Db): Promise<Settings> {
  return remembered(db, 'settings', async (from) => {
    const stored = new Map((await readStored(from, {})).map(({ name, value }) => [name, value]));
    const all = Object.entries(DEFAULTS).map(([name, defaults]: [string, object]) => [
      name,
      { ...defaults, ...(stored.get(name) as object | undefined) },
    ]);
    return Object.fromEntries(all) as Settings;
  });
}

export async function readSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
): Promise<Settings[Name]> {
  return (await readSettings(db))[name];
}

export async function isUnderMaintenance(db: Db): Promise<boolean> {
  return (await readSetting(db, 'general_settings')).enable_maintenance_mode;
}

/** The settings that gate people. */
export async function readPublicSettings(db: Db): Promise<PublicSettings> {
  const { general_settings, security_settings, password_complexity_settings } =
    await readSettings(db);
  return { ...general_settings, security_settings, password_complexity_settings };
}

export async function writeSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
  value: Settings[Name],
): Promise<void> {
  noteOwnChange();
  await db
    .insert(settings)
    .values({ name, value })
    .onConflictDoUpdate({ target: settings.name, set: { value } });
}

/** For demo and test accounts, which must sign in with a password alone. */
export async function waiveMfa(db: Db): Promise<void> {
  await writeSetting(db, 'security_settings', {
    ...(await readSetting(db, 'security_settings')),
    require_admin_mfa: false,
    require_staff_mfa: false,
  });
}
