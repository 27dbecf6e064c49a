import { parseEmail } from '#common/platform/email.ts';
import { normalizePhone } from '#server/platform/read-contact.ts';
import { titleKey } from './find-table.ts';
import { CellProblem, type CellSetting, type ImportColumn } from './import-kind.ts';
import { isNoDate, readPastDate } from './read-date.ts';

/** Such as `2.33244E+11`, which a spreadsheet writes for a long number, losing its last digits. */
const ROUNDED = /^\d(?:[.,]\d+)?e\+?\d+$/iu;
/** What is left of `Ɔsɛe` once it is saved in an encoding that lacks those letters. */
const LOST_LETTERS = /\?\p{L}|\p{L}\?/u;

export function listed(words: string): string[] {
  return words.split(/,\s+/u);
}

export function among(words: string[]): (cell: string) => boolean {
  const keys = new Set(words.map(titleKey));
  return (cell) => keys.has(titleKey(cell));
}

export function without(names: string[], ...titles: string[]): string[] {
  const dropped = new Set(titles.map(titleKey));
  return names.filter((name) => !dropped.has(name));
}

export const isYes = among(listed('yes, y, true, 1, x, ja, wahr, oui, vrai, sim, verdadeiro'));
export const isNo = among(listed('no, n, false, 0, nein, falsch, non, faux, não, falso'));

export function textColumn(maxLength: number, aliases: string[]): ImportColumn {
  return {
    aliases,
    read(cell) {
      if (cell.length > maxLength) return new CellProblem('too_long', String(maxLength));
      return LOST_LETTERS.test(cell) ? new CellProblem('lost_letters') : cell;
    },
  };
}

/** `words` gives what each value may be called. */
export function choiceColumn<Value extends string>(
  words: Record<Value, string[]>,
  aliases: string[],
): ImportColumn<Value> {
  const values = Object.keys(words) as Value[];
  const byWord = new Map(
    values.flatMap((value) =>
      [value, ...words[value]].map((word) => [titleKey(word), value] as const),
    ),
  );
  return {
    aliases,
    read: (cell) =>
      byWord.get(titleKey(cell)) ?? new CellProblem('not_a_choice', values.join(', ')),
  };
}

/** Digits that are no amount, which a spreadsheet may still have taken for one. */
export function digitsColumn(
  aliases: string[],
  parse: (digits: string, setting: CellSetting) => string | CellProblem | null,
): ImportColumn {
  return {
    aliases,
    read(cell, setting) {
      if (ROUNDED.test(cell)) return new CellProblem('rounded');
      const whole = cell.replace(/^(\d+)[.,]00?$/u, '$1');
      return parse(
        /^\d{1,3}(?:[,.']\d{3}){2,}$/u.test(whole) ? whole.replace(/\D/gu, '') : whole,
        setting,
      );
    },
  };
}

/** A number may have lost its leading zero or its plus. */
export function phoneColumn(aliases: string[], parse = normalizePhone): ImportColumn {
  return digitsColumn(
    aliases,
    (typed) =>
      parse(typed) ??
      (/^[1-9]\d{10,}$/u.test(typed) ? parse(`+${typed}`) : null) ??
      new CellProblem('bad_phone'),
  );
}

export function emailColumn(aliases: string[]): ImportColumn {
  return {
    aliases,
    read: (cell) => parseEmail(cell.replace(/^mailto:/iu, '')) ?? new CellProblem('bad_email'),
  };
}

/** A day that is past. A birthday may do without its year. */
export function dateColumn(year: 'needed' | 'optional', aliases: string[]): ImportColumn {
  return {
    aliases,
    isDate: true,
    read(cell, setting) {
      if (isNoDate(cell)) return null;
      const day = readPastDate(cell, setting);
      return year === 'needed' && typeof day === 'string' && day.startsWith('-')
        ? new CellProblem('bad_date')
        : day;
    },
  };
}

/** Every way to say one of `these` of one of `those`, such as `admin phone` and `phone admin`. */
export function titleVariants(these: string[], those: string[]): string[] {
  return these.flatMap((one) => those.flatMap((other) => [`${one} ${other}`, `${other} ${one}`]));
}

export const PHONE = [
  'phone number',
  'phone',
  'phone no',
  'telephone',
  'tel',
  'mobile',
  'Telefonnummer',
  'téléphone',
  'telemóvel',
];
export const EMAIL = ['email address', 'email', 'mail', 'courriel'];
