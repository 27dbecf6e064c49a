import type { TFunction } from 'i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import type { EventFields, PlannedEvent } from '#common/events/api/admin-events.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { isDay } from '#src/components/day-range-fields.tsx';
import { asPickedChurch } from '#src/features/churches/church-picker.tsx';
import type { Problems } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { priceMinorOf, priceProblem, typedPrice } from '#src/staff/price-field.tsx';
import { integerProblem } from '#src/staff/text-fields.tsx';

export interface EventDraft extends Record<
  Exclude<keyof EventFields, 'church_id' | 'audience_id'>,
  string
> {
  church_id: PublicChurch | null;
  audience_id: PublicChurch | null;
  /** A new picture, or null to remove the one that it has. */
  picture: File | null | undefined;
}

export function draftOfEvent(event: PlannedEvent | undefined): EventDraft {
  return {
    name: event?.name ?? '',
    description: event?.description ?? '',
    place: event?.place ?? '',
    center_id: event?.center?._id ?? '',
    start_day: event?.start_day ?? '',
    end_day: event?.end_day ?? '',
    opens_day: event?.opens_day ?? '',
    closes_day: event?.closes_day ?? '',
    capacity: String(event?.capacity ?? ''),
    fee_minor: event ? typedPrice(event.fee_minor, event.currency) : '',
    church_id: asPickedChurch(event?.church),
    audience_id: asPickedChurch(event?.audience),
    refund_percent: String(event?.refund_percent ?? 100),
    refund_until: event?.refund_until_chosen ? event.refund_until : '',
    picture: undefined,
  };
}

export function checkEventDraft(
  t: TFunction,
  draft: EventDraft,
  currency: Currency,
): Problems<EventDraft> {
  const dayProblem = (day: string): string | false => !isDay(day) && t('planning.choose_day');
  const optionalDay = (day: string): string | false => day !== '' && dayProblem(day);
  return {
    name: requiredProblem(t, draft.name),
    place: requiredProblem(t, draft.place),
    start_day: dayProblem(draft.start_day),
    end_day:
      dayProblem(draft.end_day) ||
      (draft.end_day < draft.start_day && t('errors.end_before_start')),
    opens_day: optionalDay(draft.opens_day),
    closes_day: optionalDay(draft.closes_day),
    refund_until: optionalDay(draft.refund_until),
    capacity: integerProblem(t, draft.capacity, 1, 1_000_000, 'optional'),
    church_id: !draft.church_id && t('access.choose_church'),
    fee_minor: priceProblem(t, draft.fee_minor, currency),
    refund_percent: integerProblem(t, draft.refund_percent, 0, 100),
  };
}

/** All as texts, which is how a multipart form sends them. */
export function fieldsToSend(
  t: TFunction,
  draft: EventDraft,
  currency: Currency,
): Record<keyof EventFields, string> {
  const { picture: _, church_id, audience_id, ...typed } = draft;
  return {
    ...typed,
    capacity: typed.capacity.trim(),
    refund_percent: typed.refund_percent.trim(),
    fee_minor: String(priceMinorOf(t, typed.fee_minor, currency)),
    church_id: church_id?._id ?? '',
    audience_id: audience_id?._id ?? '',
  };
}
