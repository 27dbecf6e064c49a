import { createCipheriv, createHash } from 'node:crypto';
import { sum } from '#common/platform/money/split.ts';
import type { Ids } from '#server/platform/ids.ts';

/** All the chance in a run comes from here, so that its seed decides everything. */
export interface Dice {
  chance(share: number): boolean;
  /** A whole number, with both ends included. */
  between(least: number, most: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** One of the keys, each as likely as its weight. */
  weighted<Key extends string>(weights: Record<Key, number>): Key;
  ids: Ids;
}

const POOL_BYTES = 16_384;

export function diceFor(seed: string): Dice {
  const key = createHash('sha256').update(seed).digest();
  const stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  let pool = Buffer.alloc(0);

  function bytes(count: number): Buffer {
    if (pool.length < count) pool = stream.update(Buffer.alloc(POOL_BYTES));
    const taken = pool.subarray(0, count);
    pool = pool.subarray(count);
    return taken;
  }
  const fraction = (): number => bytes(4).readUInt32LE() / 2 ** 32;
  const between = (least: number, most: number): number =>
    least + Math.floor(fraction() * (most - least + 1));

  return {
    chance: (share) => fraction() < share,
    between,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    weighted<Key extends string>(weights: Record<Key, number>) {
      let left = fraction() * sum(Object.values(weights));
      return (Object.keys(weights) as Key[]).find((each) => (left -= weights[each]) < 0) as Key;
    },
    ids: {
      uuid: () =>
        bytes(15)
          .toString('hex')
          .replace(/^(.{8})(.{4})(.{3})(.{3})/u, '$1-$2-4$3-8$4-'),
      reference: () => bytes(10).toString('hex').toUpperCase(),
    },
  };
}
