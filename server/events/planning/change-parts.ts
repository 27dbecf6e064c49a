import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { AuditEntry } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { lockEvent, auditEventChange, assertNotCancelled } from '../core/event-store.ts';
import { showPlanned } from './list-events.ts';

export interface Planner {
  eventId: string;
  caller: SignedInCaller;
}

type Work = (tx: LocalContext, event: PlannedEvent) => Promise<AuditEntry>;

/** Changes an event's questions or programme under its lock, and audits what the work reports. */
export function changeParts(
  ctx: LocalContext,
  { eventId, caller }: Planner,
  work: Work,
): Promise<PlannedEvent> {
  return inTransaction(ctx, async (tx) => {
    const { churchId } = assertNotCancelled(await lockEvent(tx.db, eventId));
    await auditEventChange(tx, caller, {
      ...(await work(tx, await showPlanned(tx.db, eventId))),
      churchId,
    });
    return showPlanned(tx.db, eventId);
  });
}

/** The terms of one question or activity. */
export function termsOfPart<Part extends { _id: string; version: string }>(
  parts: Part[],
  id: string,
): Omit<Part, '_id' | 'version'> {
  const part = parts.find(({ _id }) => _id === id);
  if (!part) throw new ApiError('not_found');
  const { _id: _, version: __, ...terms } = part;
  return terms;
}
