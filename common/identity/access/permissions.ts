/** What can be done to each kind of thing. A grant is `Resource:Action`. */
export const RESOURCES = {
  Admin: ['CanView', 'CanCreate', 'CanUpdate'],
  ApiKey: ['CanView', 'CanCreate', 'CanDelete'],
  AuditTrail: ['CanView'],
  Cash: ['CanView', 'CanUpdate'],
  Church: ['CanView', 'CanCreate', 'CanUpdate', 'CanDelete', 'CanApprove', 'CanMove'],
  ChurchUser: ['CanView', 'CanUpdate'],
  Content: ['CanView', 'CanUpdate'],
  Count: ['CanCreate'],
  Dashboard: ['CanView'],
  Event: [
    'CanView',
    'CanCreate',
    'CanUpdate',
    'CanDelete',
    'CanOrganise',
    'CanCheckIn',
    'CanRefund',
  ],
  EventCenter: ['CanView', 'CanUpdate'],
  Gift: ['CanView', 'CanResolve'],
  Giver: ['CanView'],
  Group: ['CanView', 'CanUpdate'],
  Log: ['CanView'],
  Message: ['CanView', 'CanCreate', 'CanUpdate'],
  OfferingType: ['CanView', 'CanUpdate'],
  Permission: ['CanView', 'CanUpdate'],
  Refund: ['CanCreate'],
  Return: ['CanView', 'CanUpdate'],
  Roll: ['CanView', 'CanUpdate'],
  Setting: ['CanView', 'CanUpdate'],
  Settlement: ['CanView', 'CanResolve'],
  SupportTicket: ['CanView', 'CanUpdate'],
  User: ['CanView', 'CanUpdate'],
} as const;

export type Resource = keyof typeof RESOURCES;
export type Grant = { [R in Resource]: `${R}:${(typeof RESOURCES)[R][number]}` }[Resource];

/** What a role at a church can allow. Each holds for that church and all that lies under it. */
export const CHURCH_FLAGS = [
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
  'manage_users',
  'manage_profile',
] as const;
export type ChurchFlag = (typeof CHURCH_FLAGS)[number];

export const USER_TYPES = ['admin', 'church', 'member'] as const;
export type UserType = (typeof USER_TYPES)[number];

/** `urn:offertory:SupportTicket:<id>` names one thing, and `*` in place of the id names them all. */
export const URN = /^urn:offertory:([A-Za-z]+):(\*|[\w-]{1,60})$/u;

export function splitGrant(grant: string): [resource: string, action: string] {
  const [resource = '', action = ''] = grant.split(':');
  return [resource, action];
}
