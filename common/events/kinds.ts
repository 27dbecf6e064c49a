import type { BedKind } from './api/events.ts';
export const EVENT_STATUSES = ['draft', 'published', 'cancelled'] as const;
export type EventStatus = (typeof EVENT_STATUSES)[number];

export const FIELD_TYPES = [
  'text',
  'number',
  'date',
  'choice',
  'multiple_choice',
  'yes_no',
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export const SEXES = ['male', 'female'] as const;
export type Sex = (typeof SEXES)[number];
export const BLOCK_SEXES = ['male', 'female', 'any'] as const;
export type BlockSex = (typeof BLOCK_SEXES)[number];

/** `expired` has lost its places unpaid. `unplaced` was paid after that, when they had gone. */
export const BOOKING_STATUSES = ['held', 'confirmed', 'expired', 'unplaced', 'cancelled'] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];

export function hasOptions(type: FieldType): boolean {
  return type === 'choice' || type === 'multiple_choice';
}

export function admits(block: BlockSex, sex: Sex): boolean {
  return block === 'any' || block === sex;
}

export function isSameKind(a: BedKind, b: BedKind): boolean {
  return a.type === b.type && a.price_minor === b.price_minor;
}
