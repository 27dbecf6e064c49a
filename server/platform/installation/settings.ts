import type { PublicSettings } from '#common/identity/api/user.ts';
import type { Db } from '../db/database.ts';
import { findRow } from '../db/row-queries.ts';
import { statement } from '../db/statement.ts';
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

function withDefaults<Name extends keyof Settings>(name: Name, stored: unknown): Settings[Name] {
  return { ...DEFAULTS[name], ...(stored as Partial<Settings[Name]> | undefined) };
}

export async function readSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
): Promise<Settings[Name]> {
  const row = await findRow(db, settings, settings.name, name);
  return withDefaults(name, row?.value);
}

export async function isUnderMaintenance(db: Db): Promise<boolean> {
  return (await readSetting(db, 'general_settings')).enable_maintenance_mode;
}

const readAll = statement([], (db) => db.select().from(settings));

/** The settings that gate people, in one query, since every signed-in request needs them. */
export async function readPublicSettings(db: Db): Promise<PublicSettings> {
  const rows = await readAll(db, {});
  const read = <Name extends keyof Settings>(name: Name): Settings[Name] =>
    withDefaults(name, rows.find((row) => row.name === name)?.value);
  return {
    ...read('general_settings'),
    security_settings: read('security_settings'),
    password_complexity_settings: read('password_complexity_settings'),
  };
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

/** For demo and test accounts, which must sign in with a password alone. */
export async function waiveMfa(db: Db): Promise<void> {
  await writeSetting(db, 'security_settings', {
    ...(await readSetting(db, 'security_settings')),
    require_admin_mfa: false,
    require_staff_mfa: false,
  });
}
