import type { Sex } from '#common/events/kinds.ts';
import { foldName } from '#common/fold-name.ts';
import { MAX_MEMBER_NUMBER_LENGTH, MAX_NAME_LENGTH } from '#common/gifts.ts';
import type { ImportColumnKey } from '#common/imports.ts';
import { LANGUAGES } from '#common/languages.ts';
import { normalizeMemberNumber, type RollStatus } from '#common/roll.ts';
import { translatorFor, type WordingKey } from '../../messages/translate.ts';
import { groupKey } from '../../people/church-groups.ts';
import {
  choiceColumn,
  dateColumn,
  digitsColumn,
  emailColumn,
  phoneColumn,
  textColumn,
} from '../column-types.ts';
import { titleKey } from '../find-table.ts';
import { Flaw } from '../import-kind.ts';
import { combined, EMAIL, PHONE } from '../title-words.ts';

const MEMBER = ['member', 'membership', 'members'];

function wordsOf<Value extends string>(
  keyOf: (value: Value) => WordingKey,
  more: Record<Value, string[]>,
): Record<Value, string[]> {
  const all = (Object.keys(more) as Value[]).map((value) => [
    value,
    [...LANGUAGES.map((language) => translatorFor(language)(keyOf(value))), ...more[value]],
  ]);
  return Object.fromEntries(all) as Record<Value, string[]>;
}

const NAME_PARTS = ['first_name', 'middle_name', 'name', 'last_name'] as const;

export const MEMBER_COLUMNS = {
  // A bare "No." or "S/N" counts the rows, and is nobody's number.
  member_number: digitsColumn(
    [
      ...combined(
        [...MEMBER, 'envelope', 'tithe', 'tithe card', 'card', 'roll'],
        ['number', 'no', 'nr', 'id', 'code'],
      ),
      'member #',
      'id',
      'id number',
      'Mitgliedsnr',
      'Mitglieds-Nr',
      'n° de membre',
      'matricule',
      'nº de membro',
    ].filter((title) => titleKey(title) !== 'member'),
    (typed) => {
      const number = normalizeMemberNumber(typed);
      return number.length > MAX_MEMBER_NUMBER_LENGTH
        ? new Flaw('too_long', String(MAX_MEMBER_NUMBER_LENGTH))
        : number;
    },
  ),
  name: {
    ...textColumn(MAX_NAME_LENGTH, [
      'full name',
      'names',
      'full names',
      ...combined(MEMBER, ['name']),
      'name of member',
      'member',
      'nom complet',
      'nom et prénom',
      'nome completo',
    ]),
    required: true as const,
    orElse: ['first_name', 'last_name'] satisfies ImportColumnKey[],
  },
  first_name: textColumn(MAX_NAME_LENGTH, [
    'first names',
    'given name',
    'given names',
    'forename',
    'christian name',
    'Vornamen',
    'prénoms',
    'primeiro nome',
  ]),
  middle_name: textColumn(MAX_NAME_LENGTH, ['other name', 'middle name', 'middle names']),
  last_name: textColumn(MAX_NAME_LENGTH, [
    'last name',
    'family name',
    'Familienname',
    'sobrenome',
    'apelidos',
  ]),
  phone: phoneColumn([
    ...PHONE,
    ...combined(['mobile', 'telephone', 'tel', 'cell', 'contact'], ['number', 'no', 'phone']),
    'cell',
    'contact',
    'whatsapp',
    'Handy',
    'Mobil',
    'portable',
    'contacto',
  ]),
  email: emailColumn([...EMAIL, 'E-Mail-Adresse', 'adresse e-mail']),
  sex: choiceColumn(
    wordsOf<Sex>((sex) => `roll.sex.${sex}`, {
      female: ['f', 'w', 'woman', 'girl', 'Frau', 'femme', 'mulher'],
      male: ['m', 'h', 'man', 'boy', 'Mann', 'homme', 'homem'],
    }),
    ['gender', 'm/f', 'genre', 'género'],
  ),
  born_on: dateColumn('optional', [
    'date of birth',
    'dob',
    'birthday',
    'born',
    'birth',
    'Geburtstag',
    'geboren',
    'naissance',
    'né le',
    'nascimento',
  ]),
  household: textColumn(MAX_NAME_LENGTH, [
    'household name',
    'family',
    'Familie',
    'famille',
    'ménage',
    'família',
    'agregado familiar',
  ]),
  groups: textColumn(1000, [
    'group',
    'ministry',
    'ministries',
    'department',
    'Gruppe',
    'groupe',
    'grupo',
  ]),
  status: choiceColumn(
    wordsOf<RollStatus>((status) => `roll.status.${status}`, {
      active: ['member', 'current', 'ativa', 'activo'],
      inactive: ['dormant', 'lapsed', 'inativa', 'inactivo'],
      transferred: ['transfered', 'moved', 'transférée', 'transferida'],
      deceased: ['dead', 'died', 'late', 'décédée', 'falecida'],
    }),
    combined(MEMBER, ['status']),
  ),
};

export type MemberColumns = typeof MEMBER_COLUMNS;

/** Beside a first name, "Name" may hold the surname or the whole. Beside a surname, the first name or the whole. */
export function fullName(values: Partial<Record<(typeof NAME_PARTS)[number], string>>): string {
  const { name } = values;
  const inName = (part: string): boolean =>
    ` ${foldName(name ?? '')} `.includes(` ${foldName(part)} `);
  return NAME_PARTS.flatMap((key) => {
    const part = values[key];
    return part === undefined || (key !== 'name' && inName(part)) ? [] : part;
  }).join(' ');
}

/** A comma parts groups too, unless there are semicolons, or the whole is a group that the church has. */
export function groupNamesIn(cell: string | undefined, known: ReadonlySet<string>): string[] {
  if (cell === undefined) return [];
  const separator = /[;|]/u.test(cell) ? /[;|]/u : ',';
  const names = separator === ',' && known.has(groupKey(cell)) ? [cell] : cell.split(separator);
  return names.map((name) => name.trim()).filter(Boolean);
}
