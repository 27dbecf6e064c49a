import { MAX_PLACE_LENGTH } from './limits.ts';

/** What an event's place reads when it follows a center. */
export function placeOfCenter({ name, address }: { name: string; address: string }): string {
  return [name, address].filter(Boolean).join(', ').slice(0, MAX_PLACE_LENGTH).trim();
}
