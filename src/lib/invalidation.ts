import type { Call } from '#common/platform/api/call.ts';
import { resourceTag, type Tag } from './api.ts';

const CHURCH_MONEY = ['Church figures', 'Church transactions', 'Settlements', 'Statements'];
const CHURCH_BOOKS = ['Counts', 'Cash book', 'Returns', 'Roll', 'Church profile', ...CHURCH_MONEY];
const EVENT_DESK = ['Planning events', 'Running events', 'Event centers', 'Flagged payments'];
/** These show something of every change that staff make. */
const OVERVIEWS = ['Console home', 'Logs and audit trail'];

/**
 * The resources that a change to each resource may alter, besides itself. One that is not listed,
 * such as the church map or the permissions, may alter anything that staff see.
 */
export const ALSO_CHANGES: Record<string, string[]> = {
  'API keys': OVERVIEWS,
  'Bulk SMS': OVERVIEWS,
  'Cash book': CHURCH_BOOKS,
  'Church users': ['Counts', 'Roll', 'Users', 'Administration', 'Church profile'],
  Content: OVERVIEWS,
  Counts: CHURCH_BOOKS,
  'Event centers': [...EVENT_DESK, ...OVERVIEWS],
  Groups: ['Users', 'Bulk SMS', ...OVERVIEWS],
  'Planning events': [...EVENT_DESK, 'Money across churches', ...OVERVIEWS],
  Returns: CHURCH_BOOKS,
  Roll: [...CHURCH_BOOKS, 'Church users'],
  'Running events': [...EVENT_DESK, 'Money across churches', ...OVERVIEWS],
  Statements: [],
  Support: OVERVIEWS,
  Wording: OVERVIEWS,
  // What members change.
  Bookings: ['Events'],
  Giving: [],
  Member: [],
};

/**
 * The first three may replace the session's tokens, and a query sent before the new ones are stored
 * would sign its user out. Each step of onboarding answers with the whole application.
 */
export const NEVER_INVALIDATED = ['Sign-in', 'MFA', 'Account', 'Onboarding'];

export function tagsChangedBy({ method, tag }: Pick<Call, 'method' | 'tag'>): Tag[] {
  if (method === 'GET' || NEVER_INVALIDATED.includes(tag)) return [];
  const others = ALSO_CHANGES[tag];
  return others ? [tag, ...others].map(resourceTag) : ['church'];
}
