import { hash } from 'node:crypto';

const KEY_BYTES = 15;

type Fact = string | number | null | undefined;

/** A short name for some facts, from which they cannot be read. Stored keys depend on it never changing. */
export function keyOf(facts: Fact[]): string {
  return hash('sha256', JSON.stringify(facts), 'buffer').toString('base64url', 0, KEY_BYTES);
}

/** Gives each of a file's items a key that it has in any other file too. Equal items are numbered, so that all are kept. */
export function stableKeys(): (...facts: Fact[]) => string {
  const counts = new Map<string, number>();
  return (...facts) => {
    const key = keyOf(facts);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? key : `${key}.${count}`;
  };
}
