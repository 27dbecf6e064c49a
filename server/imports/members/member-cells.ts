import { parsePhoneNumberFromString } from 'libphonenumber-js/max';
import { SEXES, type Sex } from '#common/events/kinds.ts';
import { MAX_MEMBER_NUMBER_LENGTH } from '#common/giving/gifts.ts';
import { normalizeMemberNumber, ROLL_STATUSES, type RollStatus } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { canText, phoneIn, readPhones } from '#server/platform/read-contact.ts';
import {
  among,
  choiceColumn,
  dateColumn,
  digitsColumn,
  isNo,
  isYes,
  listed,
} from '../core/column-types.ts';
import { CellProblem, type ImportColumn } from '../core/import-kind.ts';
import { isNoDate } from '../core/read-date.ts';

// How the cells of a roll are read. Their columns' titles are in `member-columns.ts`.

const MAX_ID_LENGTH = 100;
const EARLIEST_BIRTH = '1900';

function inEachLanguage(key: WordingKey): string[] {
  return LANGUAGES.map((language) => translatorFor(language)(key));
}

const isUnknown = among(
  listed(`unknown, unspecified, unassigned, not specified, prefer not to say, unbekannt,
    nicht angegeben, keine Angabe, inconnu, non spécifié, desconhecido, não especificado`),
);

const SEX_WORDS: Record<Sex, string[]> = {
  female: [
    ...inEachLanguage('roll.sex.female'),
    ...listed('f, w, woman, girl, Frau, femme, mulher'),
  ],
  male: [...inEachLanguage('roll.sex.male'), ...listed('m, h, man, boy, Mann, homme, homem')],
};

const STATUS_WORDS: Record<RollStatus, string[]> = {
  active: [
    ...inEachLanguage('roll.status.active'),
    ...listed(
      'member, active member, full member, current, Mitglied, membre, membro, ativa, activo',
    ),
  ],
  inactive: [
    ...inEachLanguage('roll.status.inactive'),
    ...listed(`dormant, lapsed, inactive member, former member, archived, ehemaliges Mitglied,
      ausgetreten, ancien membre, inativa, inactivo`),
  ],
  transferred: [
    ...inEachLanguage('roll.status.transferred'),
    ...listed('transfered, moved, transférée, transferida'),
  ],
  deceased: [
    ...inEachLanguage('roll.status.deceased'),
    ...listed('deceased, dead, death, died, late, passed away, gestorben, décédée, falecida'),
  ],
};
const saysDeceased = among(STATUS_WORDS.deceased);

/** The uploader is asked what any other word means. */
function wordColumn<Value extends string>(
  words: Record<Value, string[]>,
  askAmong: readonly Value[],
): ImportColumn<Value> {
  const column = choiceColumn(words, []);
  return {
    ...column,
    askAmong,
    read: (cell, setting) => (isUnknown(cell) ? null : column.read(cell, setting)),
  };
}

export const SEX = wordColumn(SEX_WORDS, SEXES);
export const STATUS = wordColumn(STATUS_WORDS, ROLL_STATUSES);

/** A yes or no, or the date of a death, which is not kept. */
export const DECEASED: ImportColumn<'deceased'> = {
  aliases: [],
  askAmong: ['deceased'],
  read(cell) {
    if (isNo(cell) || isNoDate(cell) || /^(?:alive|living)$/iu.test(cell)) return null;
    return isYes(cell) || saysDeceased(cell) || /[\d†✝]/u.test(cell)
      ? 'deceased'
      : new CellProblem('not_a_choice');
  },
};

export const INACTIVE_REASON: ImportColumn<'deceased'> = {
  aliases: [],
  read: (cell) => (saysDeceased(cell) ? 'deceased' : null),
};

const ROLES = choiceColumn(
  {
    adult: [
      ...inEachLanguage('importer.role.adult'),
      ...listed(`head, head of household, head of family, household head, spouse, husband, wife,
        partner, father, mother, parent, Ehepartner, Ehemann, Ehefrau, Vater, Mutter, Elternteil,
        chef de famille, conjoint, époux, épouse, père, mère, cônjuge, marido, esposa, pai, mãe`),
    ],
    child: [
      ...inEachLanguage('importer.role.child'),
      ...listed('son, daughter, minor, Sohn, Tochter, fils, fille, filho, filha'),
    ],
  },
  [],
);

/** A role such as `Other Relative` says nothing of someone's age. */
export const ROLE: ImportColumn<'adult' | 'child'> = {
  aliases: [],
  read(cell, setting) {
    const role = ROLES.read(cell, setting);
    return role instanceof CellProblem ? null : role;
  },
};

export const IS_CHILD: ImportColumn<'adult' | 'child'> = {
  aliases: [],
  read: (cell) => (isYes(cell) ? 'child' : isNo(cell) ? 'adult' : null),
};

/** Programs write 0 for no id, and for no envelope. */
function idColumn(maxLength: number, normalize: (typed: string) => string): ImportColumn {
  return digitsColumn([], (typed) => {
    const id = normalize(typed);
    if (id.length > maxLength) return new CellProblem('too_long', String(maxLength));
    return id === '0' ? null : id;
  });
}

export const MEMBER_NUMBER = idColumn(MAX_MEMBER_NUMBER_LENGTH, normalizeMemberNumber);
export const ID = idColumn(MAX_ID_LENGTH, (typed) => typed);

/** `(202) 555-0143` would pass for a landline in Wuppertal without its zero, which a spreadsheet drops only from bare digits. */
function isForeign(typed: string, [number = '', other]: string[]): boolean {
  if (other || !/^\(?[1-9]\d*\D/u.test(typed) || canText(number)) return false;
  const national = parsePhoneNumberFromString(number)?.formatNational().replace(/\D/gu, '');
  return national === `0${typed.replace(/\D/gu, '')}`;
}

/** Gives each of a cell's numbers on a line. */
export const PHONES = digitsColumn([], (typed, { country }) => {
  const numbers = readPhones(country, typed) ?? [];
  // A spreadsheet drops a plus, and what is left may also pass for a landline.
  const abroad = /^[1-9]\d{10,}$/u.test(typed) ? phoneIn(country, `+${typed}`) : null;
  if (abroad && (numbers.length === 0 || (canText(abroad) && !numbers.some(canText))))
    return abroad;
  return numbers.length === 0 || isForeign(typed, numbers)
    ? new CellProblem('bad_phone')
    : numbers.join('\n');
});

const PAST_DAY = dateColumn('optional', []);
export const BIRTH: ImportColumn = {
  ...PAST_DAY,
  read(cell, setting) {
    const day = PAST_DAY.read(cell, setting);
    const isAncient = typeof day === 'string' && !day.startsWith('-') && day < EARLIEST_BIRTH;
    return isAncient ? new CellProblem('bad_date') : day;
  },
};

/** A birth date that stands in three columns. The month may be a word. */
export function birthFromParts(
  parts: (string | undefined)[],
  today: string,
): string | CellProblem | null {
  const [day, month, year] = parts.map((part) =>
    part === undefined || isNoDate(part) ? undefined : foldName(part),
  );
  const cell = [day, month, year].filter(Boolean).join(' ');
  if (cell === '') return null;
  if (day && month) return BIRTH.read(cell, { dateOrder: 'day_first', today });
  return new CellProblem(day || month ? 'bad_date' : 'year_only');
}
