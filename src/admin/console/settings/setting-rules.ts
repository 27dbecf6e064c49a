import type { TFunction } from 'i18next';
import type { SettingGroup, SettingValues } from '#common/console/api/admin-settings.ts';
import {
  isRate,
  parseSetting,
  SETTING_RANGES,
  showSetting,
  type NumberSetting,
} from '#common/platform/settings.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';

type SettingName = keyof SettingValues;

/** Each group's settings, in the order of its form. */
export const SETTINGS_OF: Record<SettingGroup, SettingName[]> = {
  general_settings: ['allow_sign_ups', 'enable_maintenance_mode'],
  security_settings: [
    'require_admin_mfa',
    'require_staff_mfa',
    'require_church_phone_verification',
    'allow_code_sign_in',
    'allow_keep_signed_in',
    'idle_timeout',
    'password_expiry_days',
  ],
  password_complexity_settings: [
    'enable_password_complexity_check',
    'minimum_length',
    'include_upper_and_lower_cased_characters',
    'include_number',
    'include_special_character',
  ],
  fees: ['gateway_basis_points', 'platform_basis_points'],
  branding: ['name'],
};

export function isNumber(name: SettingName): name is NumberSetting {
  return name in SETTING_RANGES;
}

export type Risk =
  | 'maintenance'
  | 'no_sign_ups'
  | 'no_codes'
  | 'mfa'
  | 'no_mfa'
  | 'staff_mfa'
  | 'no_staff_mfa'
  | 'phone'
  | 'no_rules'
  | 'expiry'
  | 'share';

/** The changes that shut people out, weaken a safeguard or move money, each named for its warning. */
export function risksOf(before: SettingValues, after: SettingValues): Risk[] {
  const turned = (name: SettingName, to: boolean): boolean =>
    after[name] === to && before[name] !== to;
  const [daysBefore = 0, days = 0] = [before.password_expiry_days, after.password_expiry_days];
  const taken: Record<Risk, boolean> = {
    maintenance: turned('enable_maintenance_mode', true),
    no_sign_ups: turned('allow_sign_ups', false),
    no_codes: turned('allow_code_sign_in', false),
    mfa: turned('require_admin_mfa', true),
    no_mfa: turned('require_admin_mfa', false),
    staff_mfa: turned('require_staff_mfa', true),
    no_staff_mfa: turned('require_staff_mfa', false),
    phone: turned('require_church_phone_verification', true),
    no_rules: turned('enable_password_complexity_check', false),
    expiry: days > 0 && (daysBefore === 0 || days < daysBefore),
    share: after.platform_basis_points !== before.platform_basis_points,
  };
  return (Object.keys(taken) as Risk[]).filter((risk) => taken[risk]);
}

/** Settings as a form holds them. */
export type Typed = Partial<Record<SettingName, string | boolean>>;

export function asTyped(group: SettingGroup, stored: SettingValues): Typed {
  return Object.fromEntries(
    SETTINGS_OF[group].map((name) => [
      name,
      isNumber(name) ? showSetting(name, stored[name] ?? 0) : stored[name],
    ]),
  );
}

function valueOf(name: SettingName, typed: Typed[SettingName]): unknown {
  if (typeof typed !== 'string') return typed;
  return isNumber(name) ? parseSetting(name, typed) : typed.trim();
}

export function asValues(group: SettingGroup, typed: Typed): SettingValues {
  return Object.fromEntries(SETTINGS_OF[group].map((name) => [name, valueOf(name, typed[name])]));
}

export function problemOf(
  t: TFunction,
  name: SettingName,
  typed: Typed[SettingName],
): string | false | undefined {
  if (typeof typed !== 'string') return false;
  if (!isNumber(name)) return requiredProblem(t, typed);
  const [least, most] = SETTING_RANGES[name].map((each) => showSetting(name, each));
  return (
    parseSetting(name, typed) === null &&
    t(isRate(name) ? 'setup.not_a_rate' : 'setup.not_in_range', { least, most })
  );
}
