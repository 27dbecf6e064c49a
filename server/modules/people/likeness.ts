import { foldName } from '#common/fold-name.ts';
import { LIKENESSES, type Likeness } from '#common/roll.ts';
import type { WrittenDown } from './tables.ts';

type Compared = Pick<WrittenDown, 'name' | 'phone' | 'email'> &
  Partial<Pick<WrittenDown, 'bornOn' | 'sex'>>;

const TITLES = new Set(
  'mr mrs ms miss madam dr prof rev pastor apostle elder deacon deaconess dcn dcns bro sis herr frau mme sr sra'.split(
    ' ',
  ),
);
const SHORTEST_MISSPELT = 5;

function wordsOf(name: string): string[] {
  const words = foldName(name).split(' ');
  const untitled = words.filter((word, at) => at > 0 || !TITLES.has(word));
  return untitled.length > 0 ? untitled : words;
}

/** `MENSAH, Kofi` and `Mr Kofi Mensah` have one key. */
export function nameKey(name: string): string {
  return wordsOf(name).toSorted().join(' ');
}

/** One letter added, dropped or changed. Short names differ so on purpose, as Abla and Abra do. */
function isMisspelt(one: string, other: string): boolean {
  if (Math.max(one.length, other.length) < SHORTEST_MISSPELT || /\d/u.test(one + other))
    return false;
  let at = 0;
  while (at < one.length && one[at] === other[at]) at += 1;
  return [
    [1, 1],
    [1, 0],
    [0, 1],
  ].some(([skip = 0, otherSkip = 0]) => one.slice(at + skip) === other.slice(at + otherSkip));
}

/** Two words at least, and every word of the shorter name is in the longer: whole, as an initial or misspelt. */
export function areNamesAlike(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort(
    (a, b) => a.length - b.length,
  );
  const isNear = (a: string, b: string): boolean =>
    isMisspelt(a, b) || (Math.min(a.length, b.length) === 1 && a[0] === b[0]);
  const unmatched = shorter.filter((word) => {
    const at = longer.indexOf(word);
    if (at >= 0) longer.splice(at, 1);
    return at < 0;
  });
  return (
    shorter.length > 1 &&
    unmatched.length <= 1 &&
    unmatched.every((word) => longer.some((each) => isNear(word, each)))
  );
}

/** A birthday without its year agrees with any year. */
export function birthsAgree(one: string, other: string): boolean {
  return (
    one === other ||
    ((one.startsWith('-') || other.startsWith('-')) && one.slice(-5) === other.slice(-5))
  );
}

/** The fuller of two birth dates that agree, else the first that is known. */
export function betterBirth(one: string | null, other: string | null): string | null {
  return one === null || (other !== null && one.startsWith('-') && birthsAgree(one, other))
    ? other
    : one;
}

/** Whether what cannot change about a person differs. */
export function surelyDiffer(one: Compared, other: Compared): boolean {
  return Boolean(
    (one.sex && other.sex && one.sex !== other.sex) ||
    (one.bornOn && other.bornOn && !birthsAgree(one.bornOn, other.bornOn)),
  );
}

export function likenessesOf(one: Compared, other: Compared): Likeness[] {
  const sameName = nameKey(one.name) === nameKey(other.name);
  const holds: Record<Likeness, unknown> = {
    name: sameName,
    similar_name: !sameName && areNamesAlike(one.name, other.name),
    phone: one.phone && one.phone === other.phone,
    email: one.email && one.email === other.email,
    born_on: one.bornOn && other.bornOn && birthsAgree(one.bornOn, other.bornOn),
  };
  return LIKENESSES.filter((each) => holds[each]);
}
