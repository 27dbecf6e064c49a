import type { Sex } from '#common/events/kinds.ts';
import { LIKENESSES, type Likeness } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { areFormsOfOneName } from './short-names.ts';
import type { MemberRecord } from './tables/people.ts';

type Compared = Pick<MemberRecord, 'name' | 'phone' | 'email'> &
  Partial<Pick<MemberRecord, 'bornOn' | 'sex' | 'otherPhone'>>;

function titled(titles: string, sex: Sex | null): [string, Sex | null][] {
  return titles.split(' ').map((title) => [title, sex]);
}

/** Each with the sex that it tells, if any. */
const TITLES = new Map([
  ...titled('mr mister master bro brother herr monsieur sr senhor opanin', 'male'),
  ...titled('mrs ms miss madam sis sister deaconess dcns', 'female'),
  ...titled('frau madame mme mlle sra senhora', 'female'),
  ...titled('dr prof rev pastor ps apostle evangelist elder deacon dcn', null),
]);
const SUFFIXES = new Map([
  ...['jr', 'jnr', 'jun', 'junior', 'filho'].map((suffix) => [suffix, 'jr'] as const),
  ...['sr', 'snr', 'sen', 'senior'].map((suffix) => [suffix, 'sr'] as const),
  ...['ii', 'iii', 'iv'].map((suffix) => [suffix, suffix] as const),
]);
const SHORTEST_MISSPELT = 5;

interface ReadName {
  /** Without titles. A suffix is among them, in one spelling. */
  words: string[];
  sex: Sex | null;
  suffix?: string;
}

function sexOfTitles(titles: string[]): Sex | null {
  return titles.map((title) => TITLES.get(title)).find(Boolean) ?? null;
}

function readName(name: string): ReadName {
  const all = foldName(name).split(' ');
  const start = Math.max(
    0,
    all.findIndex((word) => !TITLES.has(word)),
  );
  const sex = sexOfTitles(all.slice(0, start));
  const words = all.slice(start);
  // Jun and Sen are names too, unless they follow two others.
  const at = words.findLastIndex(
    (word, index) => SUFFIXES.has(word) && (index > 1 || (index > 0 && /^[js]n?r$/u.test(word))),
  );
  const suffix = SUFFIXES.get(words[at] ?? '');
  return { words: suffix ? words.with(at, suffix) : words, sex, suffix };
}

function wordsOf(name: string): string[] {
  return readName(name).words;
}

/** What a title such as `Mrs` or `Herr` says. */
export function sexOfTitle(title: string): Sex | null {
  return sexOfTitles(foldName(title).split(' '));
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

/** Two words at least, and every word of the shorter name is in the longer: whole, short, as an initial or misspelt. */
export function areNamesAlike(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort(
    (a, b) => a.length - b.length,
  );
  const isNear = (a: string, b: string): boolean =>
    isMisspelt(a, b) ||
    areFormsOfOneName(a, b) ||
    (Math.min(a.length, b.length) === 1 && a[0] === b[0]);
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

/** Whether what cannot change about a person differs. A father becomes `Snr` late in life, so that suffix may be missing. */
export function areDifferentPeople(one: Compared, other: Compared): boolean {
  if (one.bornOn && other.bornOn && !birthsAgree(one.bornOn, other.bornOn)) return true;
  const [name, otherName] = [readName(one.name), readName(other.name)];
  const [sex, otherSex] = [one.sex ?? name.sex, other.sex ?? otherName.sex];
  return (
    (sex !== null && otherSex !== null && sex !== otherSex) ||
    (name.sex !== null && otherName.sex !== null && name.sex !== otherName.sex) ||
    (name.suffix ?? 'sr') !== (otherName.suffix ?? 'sr')
  );
}

export function phonesOf({
  phone,
  otherPhone = null,
}: Pick<Compared, 'phone' | 'otherPhone'>): string[] {
  return [phone, otherPhone].filter((each) => each !== null);
}

export function similaritiesOf(one: Compared, other: Compared): Likeness[] {
  const sameName = nameKey(one.name) === nameKey(other.name);
  const holds: Record<Likeness, unknown> = {
    name: sameName,
    similar_name: !sameName && areNamesAlike(one.name, other.name),
    phone: phonesOf(one).some((phone) => phonesOf(other).includes(phone)),
    email: one.email && one.email === other.email,
    born_on: one.bornOn && other.bornOn && birthsAgree(one.bornOn, other.bornOn),
  };
  return LIKENESSES.filter((each) => holds[each]);
}
