/** `A 08` and 3 give `A 08`, `A 09` and `A 10`. A name that ends in no number gets one. */
export function roomNames(first: string, count: number): string[] {
  if (count === 1) return [first];
  const [, stem = `${first} `, digits = '1'] = /^(.*?)(\d{1,9})$/u.exec(first) ?? [];
  return Array.from(
    { length: count },
    (_, index) => stem + String(Number(digits) + index).padStart(digits.length, '0'),
  );
}

/** Sorts room 2 before room 10. */
export function sortKeyOf(name: string): string {
  return name.toLowerCase().replace(/\d+/gu, (digits) => digits.padStart(10, '0'));
}
