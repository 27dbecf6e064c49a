import { like } from 'drizzle-orm';
import { foldName } from '#common/platform/fold-name.ts';
import type { Db } from '#server/platform/db/database.ts';
import { churches } from './tables/churches.ts';

const STEM_LENGTH = 10;

export function isChurchCode(code: string): boolean {
  return /^[A-Z\d][A-Z\d-]{0,19}$/u.test(code);
}

function stemOf(name: string): string {
  const [first = 'CHURCH', second = ''] = foldName(name)
    .toUpperCase()
    .replace(/[^A-Z\d ]/gu, '')
    .split(' ')
    .filter((word) => word && word !== 'THE');
  return (first.length < 4 ? first + second : first).slice(0, STEM_LENGTH);
}

/** Gives codes that are short to read off a poster: the start of the name, and a number if that is taken. */
export function createCodeGenerator(used: Iterable<string>): (name: string) => string {
  const taken = new Set(used);
  const lastNumbers = new Map<string, number>();
  return (name) => {
    const stem = stemOf(name);
    let number = lastNumbers.get(stem) ?? 1;
    let code = stem;
    while (taken.has(code)) code = `${stem}${(number += 1)}`;
    lastNumbers.set(stem, number);
    taken.add(code);
    return code;
  };
}

export async function findFreeCode(db: Db, name: string): Promise<string> {
  const similar = await db
    .select({ code: churches.code })
    .from(churches)
    .where(like(churches.code, `${stemOf(name)}%`));
  return createCodeGenerator(similar.map((each) => each.code))(name);
}
