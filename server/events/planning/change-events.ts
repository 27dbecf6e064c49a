import { eq } from 'drizzle-orm';
import type {
  addEvent as addEventCall,
  editEvent as editEventCall,
  EventFields,
  PlannedEvent,
} from '#common/events/api/admin-events.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { AuditVerb } from '#common/platform/audit.ts';
import { getPayableChurch } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload, type CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, getUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import { notifyAttendees } from '../bookings/notify-attendees.ts';
import { withRoomsLock } from '../centers/change-centers.ts';
import {
  lockEvent,
  auditEventChange,
  assertNotCancelled,
  updateEvent,
} from '../core/event-store.ts';
import { readAvailability } from '../core/show-events.ts';
import { events, type EventRecord } from '../core/tables/events.ts';
import { placeAfter, readEventTerms, refuseConflicts } from './event-terms.ts';
import { eventFieldsOf, isRemovable, showPlanned } from './list-events.ts';

const UNSAID = {
  description: '',
  center_id: null,
  opens_day: null,
  closes_day: null,
  capacity: null,
  fee_minor: 0,
  audience_id: null,
  refund_percent: 100,
  refund_until: null,
};

const audited = (event: EventRecord): object => ({
  ...eventFieldsOf(event),
  currency: event.currency,
  status: event.status,
  has_picture: event.pictureId !== null,
});

function recordEvent(
  tx: LocalContext,
  caller: SignedInCaller,
  verb: AuditVerb,
  before: EventRecord | null,
  after: EventRecord | null,
): Promise<void> {
  const { id, churchId } = onlyRow([after, before].filter((each) => each !== null));
  return auditEventChange(tx, caller, {
    action: `event.${verb}`,
    subjectId: id,
    churchId,
    before: before && audited(before),
    after: after && audited(after),
  });
}

async function isSameEvent(
  db: Db,
  known: EventRecord,
  fields: EventFields,
  picture: CleanFile | undefined,
): Promise<boolean> {
  if (versionOf(eventFieldsOf(known)) !== versionOf(fields)) return false;
  if (!picture || known.pictureId === null) return !picture && known.pictureId === null;
  const stored = await getUpload(db, 'picture', known.pictureId);
  return Buffer.compare(stored.content, picture.content) === 0;
}

export async function addEvent(
  ctx: LocalContext,
  { _id, ...given }: ParsedInput<typeof addEventCall>['body'],
  file: UploadedFile | undefined,
  caller: SignedInCaller,
): Promise<PlannedEvent> {
  const picture = file && (await cleanUpload(file, 'picture'));
  const id = _id ?? ctx.ids.uuid();
  return withRoomsLock(ctx, async (tx) => {
    const fields = { ...UNSAID, ...given };
    const [known] = await tx.db.select().from(events).where(eq(events.id, id));
    if (known && !(await isSameEvent(tx.db, known, fields, picture)))
      throw new ApiError('stale_edit');
    if (!known) {
      const terms = await readEventTerms(tx.db, fields);
      const pictureId = picture && (await storeUpload(tx, picture));
      const added = await tx.db
        .insert(events)
        .values({ ...terms, id, pictureId, status: 'draft', createdAt: tx.clock.now() })
        .returning();
      await recordEvent(tx, caller, 'added', null, onlyRow(added));
    }
    return showPlanned(tx.db, id);
  });
}

export async function editEvent(
  ctx: LocalContext,
  id: string,
  { version, remove_picture, ...changes }: ParsedInput<typeof editEventCall>['body'],
  file: UploadedFile | undefined,
  caller: SignedInCaller,
): Promise<PlannedEvent> {
  const picture = file && (await cleanUpload(file, 'picture'));
  return withRoomsLock(ctx, async (tx) => {
    const before = assertNotCancelled(await lockEvent(tx.db, id));
    assertVersion(version, eventFieldsOf(before));
    const place = await placeAfter(tx.db, before, changes);
    const fields = { ...eventFieldsOf(before), ...changes, place };
    const terms = await readEventTerms(tx.db, fields, before);
    await refuseConflicts(tx, before, terms);
    let { pictureId } = before;
    if (picture || remove_picture) {
      await deleteUpload(tx.db, pictureId);
      pictureId = picture ? await storeUpload(tx, picture) : null;
    }
    const isNews = (['startDay', 'endDay', 'place'] as const).some(
      (name) => terms[name] !== before[name],
    );
    const after = await updateEvent(tx.db, id, {
      ...terms,
      pictureId,
      revision: before.revision + Number(isNews),
    });
    await recordEvent(tx, caller, 'changed', before, after);
    if (isNews && after.endDay >= todayAt(tx, after))
      await notifyAttendees(tx, after, 'event_changed', caller);
    return showPlanned(tx.db, id);
  });
}

export function setEventPublished(
  ctx: LocalContext,
  id: string,
  published: boolean,
  caller: SignedInCaller,
): Promise<PlannedEvent> {
  return inTransaction(ctx, async (tx) => {
    const before = assertNotCancelled(await lockEvent(tx.db, id));
    const status = published ? 'published' : 'draft';
    if (published) {
      if (todayAt(tx, before) > before.endDay) throw new ApiError('event_over');
      const { kinds } = await readAvailability(tx.db, before);
      if (before.feeMinor > 0 || kinds.some((kind) => kind.price_minor > 0))
        await getPayableChurch(tx.db, before.churchId);
    }
    if (status !== before.status)
      await recordEvent(
        tx,
        caller,
        published ? 'published' : 'unpublished',
        before,
        await updateEvent(tx.db, id, { status }),
      );
    return showPlanned(tx.db, id);
  });
}

/** The sweeper then ends each booking, since thousands of refunds are too many for one request. */
export function cancelEvent(
  ctx: LocalContext,
  id: string,
  reason: string,
  caller: SignedInCaller,
): Promise<PlannedEvent> {
  return inTransaction(ctx, async (tx) => {
    const before = await lockEvent(tx.db, id);
    if (before.status !== 'cancelled') {
      if (todayAt(tx, before) > before.endDay) throw new ApiError('event_over');
      const after = await updateEvent(tx.db, id, { status: 'cancelled', cancelReason: reason });
      await recordEvent(tx, caller, 'cancelled', before, after);
      await notifyAttendees(tx, after, 'event_cancelled', caller);
    }
    return showPlanned(tx.db, id);
  });
}

export function removeEvent(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return withRoomsLock(ctx, async (tx) => {
    const event = await lockEvent(tx.db, id);
    if (!(await isRemovable(tx.db, id))) throw new ApiError('event_has_bookings');
    await tx.db.delete(events).where(eq(events.id, id));
    await deleteUpload(tx.db, event.pictureId);
    await recordEvent(tx, caller, 'removed', event, null);
  });
}
