import { eq } from 'drizzle-orm';
import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import type { ActivityTerms, NewActivity } from '#common/events/api/event-parts.ts';
import { MAX_ACTIVITIES } from '#common/events/limits.ts';
import { formatDay } from '#common/platform/days.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import type { Changes } from '../centers/change-centers.ts';
import { eventActivities } from '../core/tables/events.ts';
import { changeParts, termsOfPart, type Planner } from './change-parts.ts';

const audited = ({ _id }: PlannedEvent, { title, ...terms }: ActivityTerms): object => ({
  name: title,
  ...terms,
  event_id: _id,
});

/** `at` leads the names of its fields in a refusal. */
function checked(event: PlannedEvent, given: NewActivity, at = ''): ActivityTerms {
  const terms = { description: '', place: '', end_time: null, ...given };
  if (terms.day < event.start_day || terms.day > event.end_day)
    throw new ApiError('outside_event', { field: `${at}day` });
  if (terms.end_time !== null && terms.end_time <= terms.start_time)
    throw new ApiError('end_before_start', { field: `${at}end_time` });
  return terms;
}

export function addActivity(
  ctx: LocalContext,
  planner: Planner,
  given: NewActivity,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db, ids }, event) => {
    if (event.activities.length >= MAX_ACTIVITIES) throw new ApiError('too_many_parts');
    const [id, terms] = [ids.uuid(), checked(event, given)];
    await db.insert(eventActivities).values({ id, eventId: event._id, terms });
    return { action: 'event_activity.added', subjectId: id, after: audited(event, terms) };
  });
}

export function setActivities(
  ctx: LocalContext,
  planner: Planner,
  given: NewActivity[],
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db, ids }, event) => {
    const eventId = event._id;
    const rows = given.map((each, index) => ({
      id: ids.uuid(),
      eventId,
      terms: checked(event, each, `activities.${index}.`),
    }));
    await db.delete(eventActivities).where(eq(eventActivities.eventId, eventId));
    if (rows.length > 0) await db.insert(eventActivities).values(rows);
    const outline = (all: NewActivity[]): object => ({
      activities: all.map(
        ({ day, start_time, title }) => `${formatDay(day)} ${start_time} ${title}`,
      ),
    });
    return {
      action: 'event.changed',
      subjectId: eventId,
      before: outline(event.activities),
      after: outline(given),
    };
  });
}

export function editActivity(
  ctx: LocalContext,
  planner: Planner,
  id: string,
  { version, ...changes }: Changes<ActivityTerms>,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db }, event) => {
    const before = termsOfPart(event.activities, id);
    assertVersion(version, before);
    const terms = checked(event, { ...before, ...changes });
    await db.update(eventActivities).set({ terms }).where(eq(eventActivities.id, id));
    return {
      action: 'event_activity.changed',
      subjectId: id,
      before: audited(event, before),
      after: audited(event, terms),
    };
  });
}

export function removeActivity(
  ctx: LocalContext,
  planner: Planner,
  id: string,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db }, event) => {
    const before = termsOfPart(event.activities, id);
    await db.delete(eventActivities).where(eq(eventActivities.id, id));
    return { action: 'event_activity.removed', subjectId: id, before: audited(event, before) };
  });
}
