import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { day, id, line, text, version } from '#common/platform/api/fields.ts';
import { FIELD_TYPES } from '../kinds.ts';
import {
  MAX_ACTIVITIES,
  MAX_ANSWER_LENGTH,
  MAX_FIELDS,
  MAX_LABEL_LENGTH,
  MAX_MESSAGE_LENGTH,
  MAX_OPTIONS,
} from '../limits.ts';
import { CHANGE_ERRORS, changingEvent } from './admin-events.ts';

const label = line(MAX_LABEL_LENGTH);
const PART_ERRORS = [...CHANGE_ERRORS, 'not_found', 'stale_edit'] as const;

const fieldTerms = z.object({
  label,
  type: z.enum(FIELD_TYPES),
  required: z.boolean(),
  options: z.array(label).max(MAX_OPTIONS),
  max_length: z.int().min(0).max(MAX_ANSWER_LENGTH),
  max_selections: z.int().min(0).max(MAX_OPTIONS),
});
export type FieldTerms = z.output<typeof fieldTerms>;

const time = z.iso.time({ precision: -1 });
const activityTerms = z.object({
  title: label,
  description: text(MAX_MESSAGE_LENGTH),
  place: text(MAX_LABEL_LENGTH),
  day,
  start_time: time,
  end_time: time.nullable(),
});
export type ActivityTerms = z.output<typeof activityTerms>;
const newActivity = activityTerms.partial({ description: true, place: true, end_time: true });
export type NewActivity = z.output<typeof newActivity>;

const fieldParams = z.object({ id, field_id: id });
export const addField = defineCall({
  ...changingEvent,
  method: 'POST',
  path: 'admin/events/:id/fields',
  summary: 'Add a question for each attendee',
  body: fieldTerms.partial().required({ label: true, type: true }),
  errors: [...CHANGE_ERRORS, 'options_needed', 'too_many_parts', 'name_in_use'],
});
export const orderFields = defineCall({
  ...changingEvent,
  method: 'PUT',
  path: 'admin/events/:id/fields',
  summary: 'Put all of the questions in a new order',
  body: z.object({ field_ids: z.array(id).max(MAX_FIELDS) }),
  errors: PART_ERRORS,
});
export const editField = defineCall({
  ...changingEvent,
  params: fieldParams,
  method: 'PUT',
  path: 'admin/events/:id/fields/:field_id',
  summary: 'Change a question. Answers stay as they were given',
  body: fieldTerms.partial().extend({ version }),
  errors: [...PART_ERRORS, 'options_needed', 'name_in_use'],
});
export const removeField = defineCall({
  ...changingEvent,
  params: fieldParams,
  method: 'DELETE',
  path: 'admin/events/:id/fields/:field_id',
  summary: 'Stop asking a question. Its answers stay',
  errors: PART_ERRORS,
});

const activityParams = z.object({ id, activity_id: id });
const ACTIVITY_ERRORS = [
  ...PART_ERRORS,
  'outside_event',
  'end_before_start',
  'too_many_parts',
] as const;
export const addActivity = defineCall({
  ...changingEvent,
  method: 'POST',
  path: 'admin/events/:id/activities',
  summary: 'Add to the programme',
  body: newActivity,
  errors: ACTIVITY_ERRORS,
});
export const setActivities = defineCall({
  ...changingEvent,
  method: 'PUT',
  path: 'admin/events/:id/activities',
  summary: 'Replace the whole programme',
  body: z.object({ activities: z.array(newActivity).max(MAX_ACTIVITIES) }),
  errors: ACTIVITY_ERRORS,
});
export const editActivity = defineCall({
  ...changingEvent,
  params: activityParams,
  method: 'PUT',
  path: 'admin/events/:id/activities/:activity_id',
  summary: 'Change an activity',
  body: activityTerms.partial().extend({ version }),
  errors: ACTIVITY_ERRORS,
});
export const removeActivity = defineCall({
  ...changingEvent,
  params: activityParams,
  method: 'DELETE',
  path: 'admin/events/:id/activities/:activity_id',
  summary: 'Remove an activity',
  errors: PART_ERRORS,
});
