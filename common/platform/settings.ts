import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '#common/identity/passwords.ts';

/** The least and the most that each number among the settings may be. */
export const SETTING_RANGES = {
  idle_timeout: [1, 1440],
  password_expiry_days: [0, 3650],
  minimum_length: [MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH / 2],
  gateway_basis_points: [0, 1000],
  platform_basis_points: [0, 1000],
} as const;
export type NumberSetting = keyof typeof SETTING_RANGES;

/** It must fit the header of a phone, and leave room in an SMS. */
export const MAX_BRAND_LENGTH = 40;

export function isRate(name: NumberSetting): boolean {
  return name.endsWith('basis_points');
}

/** A number as it is shown: a rate in per cent, and anything else as it is. */
export function showSetting(name: NumberSetting, value: number): string {
  return String(isRate(name) ? value / 100 : value);
}

/** What was typed, or null if the setting cannot be that. A rate may have a point or a comma. */
export function parseSetting(name: NumberSetting, typed: string): number | null {
  const [, whole, hundredths = ''] =
    (isRate(name) ? /^(\d+)(?:[.,](\d{1,2}))?\s*%?$/u : /^(\d+)$/u).exec(typed.trim()) ?? [];
  if (whole === undefined) return null;
  const value = Number(isRate(name) ? whole + hundredths.padEnd(2, '0') : whole);
  const [least, most] = SETTING_RANGES[name];
  return value >= least && value <= most ? value : null;
}
