import { formatDay } from '#common/platform/days.ts';
import type { EventField } from './api/events.ts';
import type { FieldType } from './kinds.ts';
import { MAX_ANSWER_LENGTH } from './limits.ts';

export type AnswerValue = string | number | boolean | string[];
export type AnswerProblem =
  | 'answer_missing'
  | 'answer_invalid'
  | 'answer_too_long'
  | 'too_many_choices';

type Asked = Pick<EventField, 'type' | 'required' | 'options' | 'max_length' | 'max_selections'>;

export function isBlank(value: AnswerValue | null | undefined): value is null | undefined | '' {
  return (value ?? '') === '' || (Array.isArray(value) && value.length === 0);
}

function isRealDay(value: string): boolean {
  const ms = /^(?:19|2\d)\d\d-\d\d-\d\d$/u.test(value) ? Date.parse(value) : Number.NaN;
  return !Number.isNaN(ms) && new Date(ms).toISOString().startsWith(value);
}

const FITS: Record<FieldType, (value: AnswerValue, options: string[]) => boolean> = {
  text: (value) => typeof value === 'string',
  number: (value) => Number.isFinite(value),
  date: (value) => typeof value === 'string' && isRealDay(value),
  choice: (value, options) => typeof value === 'string' && options.includes(value),
  multiple_choice: (value, options) =>
    Array.isArray(value) &&
    new Set(value).size === value.length &&
    value.every((each) => options.includes(each)),
  yes_no: (value) => typeof value === 'boolean',
};

/** The one rule for an answer, on the form and on the server. A limit of 0 is none. */
export function answerProblem(
  field: Asked,
  value: AnswerValue | null | undefined,
): AnswerProblem | undefined {
  if (isBlank(value)) return field.required ? 'answer_missing' : undefined;
  if (!FITS[field.type](value, field.options)) return 'answer_invalid';
  if (Array.isArray(value))
    return value.length > (field.max_selections || Infinity) ? 'too_many_choices' : undefined;
  const tooLong =
    field.type === 'text' &&
    Array.from(String(value)).length > (field.max_length || MAX_ANSWER_LENGTH);
  return tooLong ? 'answer_too_long' : undefined;
}

export function wordAnswer(
  { type, value }: { type: FieldType; value: AnswerValue },
  words: { yes: string; no: string },
): string {
  if (typeof value === 'boolean') return value ? words.yes : words.no;
  if (Array.isArray(value)) return value.join(', ');
  return type === 'date' ? formatDay(String(value)) : String(value);
}
