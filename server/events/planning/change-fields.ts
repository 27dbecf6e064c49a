import { eq, sql } from 'drizzle-orm';
import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import type { FieldTerms } from '#common/events/api/event-parts.ts';
import type { EventField } from '#common/events/api/events.ts';
import { hasOptions } from '#common/events/kinds.ts';
import { MAX_FIELDS } from '#common/events/limits.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import type { Changes } from '../centers/change-centers.ts';
import { eventFields } from '../core/tables/events.ts';
import { changeParts, termsOfPart, type Planner } from './change-parts.ts';

const UNSAID = { required: false, options: [], max_length: 0, max_selections: 0 };

const audited = ({ _id }: PlannedEvent, { label, ...terms }: FieldTerms): object => ({
  name: label,
  ...terms,
  event_id: _id,
});

/** Leaves out what means nothing to the field's type. */
function checked(terms: FieldTerms, others: EventField[]): FieldTerms {
  const { type } = terms;
  const options = hasOptions(type) ? [...new Set(terms.options)] : [];
  if (hasOptions(type) && options.length < 2)
    throw new ApiError('options_needed', { field: 'options' });
  if (others.some(({ label }) => label.toLowerCase() === terms.label.toLowerCase()))
    throw new ApiError('name_in_use', { field: 'label' });
  return {
    ...terms,
    options,
    max_length: type === 'text' ? terms.max_length : 0,
    max_selections: type === 'multiple_choice' ? terms.max_selections : 0,
  };
}

export function addField(
  ctx: LocalContext,
  planner: Planner,
  given: Partial<FieldTerms> & Pick<FieldTerms, 'label' | 'type'>,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db, ids }, event) => {
    if (event.fields.length >= MAX_FIELDS) throw new ApiError('too_many_parts');
    const [id, terms] = [ids.uuid(), checked({ ...UNSAID, ...given }, event.fields)];
    const position = sql`(select coalesce(max(position) + 1, 0) from event_fields where event_id = ${event._id})`;
    await db.insert(eventFields).values({ id, eventId: event._id, position, terms });
    return { action: 'event_field.added', subjectId: id, after: audited(event, terms) };
  });
}

export function editField(
  ctx: LocalContext,
  planner: Planner,
  id: string,
  { version, ...changes }: Changes<FieldTerms>,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db }, event) => {
    const before = termsOfPart(event.fields, id);
    assertVersion(version, before);
    const terms = checked(
      { ...before, ...changes },
      event.fields.filter(({ _id }) => _id !== id),
    );
    await db.update(eventFields).set({ terms }).where(eq(eventFields.id, id));
    return {
      action: 'event_field.changed',
      subjectId: id,
      before: audited(event, before),
      after: audited(event, terms),
    };
  });
}

export function removeField(
  ctx: LocalContext,
  planner: Planner,
  id: string,
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db }, event) => {
    const before = termsOfPart(event.fields, id);
    await db.delete(eventFields).where(eq(eventFields.id, id));
    return { action: 'event_field.removed', subjectId: id, before: audited(event, before) };
  });
}

export function orderFields(
  ctx: LocalContext,
  planner: Planner,
  ids: string[],
): Promise<PlannedEvent> {
  return changeParts(ctx, planner, async ({ db }, { _id, fields }) => {
    const before = fields.map((field) => field._id);
    if (ids.toSorted().join() !== before.toSorted().join()) throw new ApiError('stale_edit');
    for (const [position, id] of ids.entries())
      await db.update(eventFields).set({ position }).where(eq(eventFields.id, id));
    return {
      action: 'event.reordered',
      subjectId: _id,
      before: { field_ids: before },
      after: { field_ids: ids },
    };
  });
}
