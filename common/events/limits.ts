import { MINUTE_MS } from '#common/platform/durations.ts';

/** How long places and beds are kept for someone who is paying. */
export const HOLD_MS = 15 * MINUTE_MS;
export const MAX_PARTY = 30;
/** Unpaid bookings that one account may hold places with, at one event. */
export const MAX_HOLDS = 3;
export const MAX_EVENT_DAYS = 62;
export const MAX_FIELDS = 40;
export const MAX_OPTIONS = 60;
export const MAX_ACTIVITIES = 400;
export const MAX_ANSWER_LENGTH = 1000;
export const MAX_ROOMS_AT_ONCE = 500;
export const MAX_BEDS = 1000;
export const MAX_LABEL_LENGTH = 120;
export const MAX_PLACE_LENGTH = 200;
export const MAX_ABOUT_LENGTH = 5000;
export const MAX_MESSAGE_LENGTH = 500;
