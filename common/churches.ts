import { CHURCH_FLAGS, type ChurchFlag } from './access/permissions.ts';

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
  ],
  counter: ['count'],
  viewer: ['view_dashboard', 'view_transactions', 'view_settlements'],
};

export const MAX_DOCUMENTS = 5;
export const MAX_REASON_LENGTH = 500;
export const MAX_OWN_TYPES = 30;

/** What a church's giving link, poster and slide lead to. */
export function givingPath(churchCode: string, offeringTypeId?: string): string {
  const type = offeringTypeId === undefined ? '' : `&type=${offeringTypeId}`;
  return `/give?church=${encodeURIComponent(churchCode)}${type}`;
}
