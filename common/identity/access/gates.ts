import type { PublicSettings, User } from '../api/user.ts';

/** What can stand between a signed-in user and the product, in the order that it is met. */
export const GATES = [
  'maintenance',
  'password_expired',
  'phone_not_verified',
  'onboarding_required',
  'church_pending',
  'church_declined',
  'mfa_required',
] as const;
export type Gate = (typeof GATES)[number];

/** The gates of a church that is not live yet. Its people can still ask for help. */
export const CHURCH_GATES = [
  'phone_not_verified',
  'onboarding_required',
  'church_pending',
  'church_declined',
] as const satisfies Gate[];

/** Whether they may refund, or ask for a church's money to go elsewhere. */
function canMoveMoney({ ability }: User): boolean {
  return ability.some(
    ({ subject, action, inverted }) =>
      !inverted && (subject === 'Refund' || (subject === 'Church' && action.includes('CanUpdate'))),
  );
}

function needsMfa(user: User, settings: PublicSettings): boolean {
  const { require_admin_mfa, require_staff_mfa } = settings.security_settings;
  if (user.user_type === 'admin') return require_admin_mfa;
  // The calls that open a church's other gates do not pass this one, so it waits its turn.
  const heldEarlier = CHURCH_GATES.some((gate) => isBlockedBy(gate, user, settings));
  return require_staff_mfa && canMoveMoney(user) && !heldEarlier;
}

const BLOCKS: Record<Gate, (user: User, settings: PublicSettings) => boolean> = {
  // Admins are let through, or nobody could lift it.
  maintenance: (user, settings) => settings.enable_maintenance_mode && user.user_type !== 'admin',
  password_expired: (user) => user.password_expired,
  phone_not_verified: (user, { security_settings }) =>
    user.user_type === 'church' &&
    security_settings.require_church_phone_verification &&
    !user.meta.phone_verified,
  onboarding_required: (user) => user.user_type === 'church' && !user.has_completed_onboarding,
  church_pending: (user) =>
    user.user_type === 'church' && user.church_profile?.status === 'pending',
  church_declined: (user) =>
    user.user_type === 'church' && user.church_profile?.status === 'declined',
  mfa_required: (user, settings) => user.mfa_conf === null && needsMfa(user, settings),
};

export function isBlockedBy(gate: Gate, user: User, settings: PublicSettings): boolean {
  return BLOCKS[gate](user, settings);
}

/** The first gate that is shut to a user, other than those that a call or a page passes. */
export function firstGate(
  user: User,
  settings: PublicSettings,
  passes: readonly Gate[] = [],
): Gate | undefined {
  return GATES.find((gate) => !passes.includes(gate) && isBlockedBy(gate, user, settings));
}
