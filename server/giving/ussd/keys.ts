import { LANGUAGES } from '#common/platform/languages.ts';

// Callbacks are not numbered, so an entry that equals the one before cannot be told from a
// repeated callback, and is taken for one. No screen may therefore need the same entry twice
// running: the keys below keep clear of those on the next screen, and each has a second spelling
// for where that cannot be helped.

export type Key = readonly [usual: string, second: string];

export function keyFor(number: number): Key {
  return [String(number), `0${number}`];
}

export const KEYS = {
  confirm: keyFor(1),
  cancel: keyFor(2),
  forget: keyFor(LANGUAGES.length + 1),
  /** Also in place of a church's number, since those begin at 101. */
  card: keyFor(6),
  repeat: keyFor(7),
  sameChurch: keyFor(8),
  otherChurch: keyFor(9),
  options: ['0', '0'],
  skip: ['0', '0'],
  back: ['00', '000'],
} as const satisfies Record<string, Key>;

/** Above every key of the list. */
export function moreKey(list: readonly { key: number }[]): Key {
  const lastKey = list.at(-1)?.key ?? 0;
  const most = 10 ** Math.max(2, String(lastKey + 2).length) - 1;
  return [String(most), String(most - 1)];
}

export function keyToShow([usual, second]: Key, lastEntry: string): string {
  return usual === lastEntry ? second : usual;
}

export function pickedItem<Item>(items: readonly Item[], entry: string): Item | undefined {
  return items.find((_item, index) => keyFor(index + 1).includes(entry));
}

export function isPressed(key: Key, entry: string): boolean {
  return key.includes(entry);
}
