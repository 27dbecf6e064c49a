import type { OutboxEntry, OutboxGift } from './database.ts';
import type { Parts } from './exchange.ts';

/** The request for anything but a gift. Each is safe to repeat. */
export function accountCall(entry: Exclude<OutboxEntry, OutboxGift>): Parts {
  if (entry.kind === 'language')
    return { method: 'PUT', path: 'auth/profile', body: { language: entry.language } };
  if (entry.kind === 'plan') {
    const { planId, action, day } = entry;
    const path = `member/recurring-offerings/:id/${action}`;
    return { method: 'POST', path, params: { id: planId }, body: day && { day } };
  }
  const body = {
    ...entry.sheet,
    church_id: entry.churchId,
    signed: entry.signed,
    second: entry.second,
    version: entry.version,
    edit: { _id: entry.editId, revision: entry.revision },
  };
  const how = entry.wish === 'save' ? { method: 'PUT', body } : { method: 'DELETE' };
  return { ...how, path: 'church/counts/:id', params: { id: entry.countId } };
}
