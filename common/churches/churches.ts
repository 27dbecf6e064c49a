import { CHURCH_FLAGS, type ChurchFlag } from '#common/identity/access/permissions.ts';

export const CHURCH_ROLES = ['administrator', 'treasurer', 'counter', 'viewer'] as const;
export type ChurchRole = (typeof CHURCH_ROLES)[number];

/** What each role allows. */
export const ROLE_FLAGS: Record<ChurchRole, ChurchFlag[]> = {
  administrator: [...CHURCH_FLAGS],
  treasurer: [
    'view_dashboard',
    'view_transactions',
    'view_givers',
    'view_settlements',
    'refund',
    'count',
    'manage_cash',
    'manage_roll',
    'view_returns',
    'manage_returns',
  ],
  counter: ['count'],
  viewer: ['view_dashboard', 'view_transactions', 'view_settlements', 'view_returns'],
};

export const MAX_DOCUMENTS = 5;
export const MAX_REASON_LENGTH = 500;
export const MAX_OWN_TYPES = 30;

/** What a church's giving link, poster and slide lead to. */
export function givingPath(churchCode: string, offeringTypeId?: string): string {
  const type = offeringTypeId === undefined ? '' : `&type=${offeringTypeId}`;
  return `/give?church=${encodeURIComponent(churchCode)}${type}`;
}

export const CHURCH_STATUSES = ['pending', 'declined', 'approved', 'unclaimed'] as const;

/** What a church in the tree still lacks, in the order in which it gets there. */
export const SETUP_STAGES = [
  'no_account',
  'ready',
  'no_administrator',
  'not_invited',
  'invited',
] as const;
export type SetupStage = (typeof SETUP_STAGES)[number];

/** What can stop a church from being removed. */
export const CHURCH_USES = [
  'churches',
  'gifts',
  'plans',
  'settlements',
  'users',
  'members',
  'roll',
  'applications',
  'offering_types',
  'groups',
  'events',
  'records',
] as const;
export type ChurchUse = (typeof CHURCH_USES)[number];

export const RUN_ACTIONS = ['approve', 'invite'] as const;
export type RunAction = (typeof RUN_ACTIONS)[number];
export const RUN_ITEM_STATUSES = ['pending', 'held', 'completed', 'failed', 'cancelled'] as const;
export type RunItemStatus = (typeof RUN_ITEM_STATUSES)[number];

/** Why a run holds a church until a person has confirmed its payout account. */
export const ACCOUNT_DOUBTS = ['changed', 'padded', 'used_twice', 'holder_unlike'] as const;
export type AccountDoubt = (typeof ACCOUNT_DOUBTS)[number];
