import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import type { ImportColumnKey } from '#common/imports/imports.ts';
import { parseEmail } from '#common/platform/email.ts';
import { titleVariants, EMAIL, PHONE, textColumn, without } from '../core/column-types.ts';
import { CellProblem, type ImportColumn } from '../core/import-kind.ts';
import * as cells from './member-cells.ts';

type Has = Parameters<NonNullable<ImportColumn['namesBeside']>>[1];

const MEMBER = ['member', 'membership', 'members'];
const HOUSEHOLD = [
  'household',
  'family',
  'fam',
  'Familie',
  'Familien',
  'Haushalt',
  'famille',
  'família',
];
const BIRTH = ['birth', 'Geb', 'Geburts'];
const NUMBER = ['number', 'no'];

const NUMBER_TITLES = [
  ...titleVariants(
    [...MEMBER, 'envelope', 'tithe', 'tithe card', 'card', 'roll'],
    ['number', 'no', 'nr', 'id', 'code'],
  ),
  'envelope',
  'Mitgliedsnr',
  'n° de membre',
  'matricule',
  'nº de membro',
];
const MONTH_TITLES = [
  ...titleVariants(BIRTH, ['month', 'Monat']),
  'month of birth',
  'mois de naissance',
];

const MOBILE_TITLES = [
  ...titleVariants(['mobile', 'cell', 'primary'], ['phone', 'phone number', 'tel', ...NUMBER]),
  'mobile',
  'cell',
  'Handy',
  'Handynummer',
  'Mobil',
  'Mobiltelefon',
  'Mobilnummer',
  ...titleVariants(['Telefon', 'Tel'], ['Handy', 'mobil']),
  'portable',
  'téléphone portable',
  'téléphone mobile',
  'celular',
];
const PHONE_TITLES = [
  ...MOBILE_TITLES,
  ...PHONE,
  ...titleVariants(['telephone', 'tel', 'contact', 'whatsapp'], [...NUMBER, 'phone']),
  'contact',
  'whatsapp',
  'contacto',
  'numéro de téléphone',
  'phone 1',
  'phone 1 value',
];
const OTHER_PHONE_TITLES = [
  ...titleVariants(
    ['home', 'other', 'second', 'alternative', 'alternate', 'work', 'business'],
    ['phone', 'phone number', 'tel', 'number', 'contact'],
  ),
  ...['2', '3', '4'].flatMap((nth) => [`phone ${nth}`, `phone ${nth} value`, `contact ${nth}`]),
  'home phone 2',
  'landline',
  'Festnetz',
  ...titleVariants(['Telefon', 'Tel'], ['privat', 'geschäftlich', 'geschaeftlich', 'geschäftl']),
  'fixe',
  'téléphone fixe',
  'telefone fixo',
];

/** Microsoft Forms puts its own `ID`, `Name` and `Email` before the answers. */
function isFormsExport(has: Has): boolean {
  return has('completion time', 'Fertigstellungszeit', 'heure de fin', 'hora de conclusão');
}

/** A bare `ID` is a member number in a church's own sheet, and a database's key in Rock's or ChurchTools' export. */
function hasOwnIds(has: Has): boolean {
  return has(
    ...NUMBER_TITLES,
    'member number',
    'family id',
    'connection status',
    'Geb.-Monat',
    'Spitzname',
  );
}

/** A cell of it that cannot be read does not stop the import. */
function optional<Value extends string>(
  column: ImportColumn<Value>,
  aliases: string[],
  more?: Pick<ImportColumn, 'namesBeside' | 'repeats'>,
): ImportColumn<Value> {
  return { ...column, aliases, lenient: true, ...more };
}

const TEXT = textColumn(MAX_NAME_LENGTH, []);

const emailAddress: ImportColumn = {
  aliases: [],
  read(cell) {
    if (cell === 'anonymous') return null;
    const [first = ''] = cell.replace(/^mailto:/iu, '').split(/:::|[;,/]/u);
    return parseEmail(first) ?? new CellProblem('bad_email');
  },
};

/** Of two that could take a title, the earlier has it. */
export const MEMBER_COLUMNS = {
  // A bare "No." or "S/N" counts the rows, and is nobody's number.
  member_number: optional(cells.MEMBER_NUMBER, [...NUMBER_TITLES, 'id', 'id number'], {
    namesBeside: (names, has) =>
      hasOwnIds(has) || isFormsExport(has) ? without(names, 'id') : names,
  }),
  name: {
    ...textColumn(MAX_NAME_LENGTH, [
      'full name',
      'names',
      'full names',
      ...titleVariants(MEMBER, ['name']),
      'name of member',
      'member',
      'nom complet',
      'nom et prénom',
      'nome completo',
      'vollständiger Name',
      'Vor- und Nachname',
    ]),
    namesBeside: (names: string[], has: Has) =>
      isFormsExport(has) && has('full name', 'first name') ? without(names, 'name') : names,
    required: true as const,
    orElse: ['first_name', 'last_name'] satisfies ImportColumnKey[],
  },
  title: optional(TEXT, ['name prefix', 'prefix', 'salutation', 'Titel', 'civilité']),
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
  middle_name: textColumn(MAX_NAME_LENGTH, [
    'other name',
    'middle name',
    'middle names',
    'additional name',
  ]),
  last_name: textColumn(MAX_NAME_LENGTH, [
    'last name',
    'family name',
    'Familienname',
    'sobrenome',
    'apelidos',
  ]),
  suffix: textColumn(MAX_NAME_LENGTH, ['name suffix']),
  phone: optional(cells.PHONES, PHONE_TITLES, { repeats: true }),
  other_phone: optional(cells.PHONES, OTHER_PHONE_TITLES, {
    repeats: true,
    namesBeside: (names, has) => (has('breeze id') ? [...names, 'home', 'work'] : names),
  }),
  email: optional(
    emailAddress,
    [
      ...EMAIL,
      'E-Mail-Adresse',
      'adresse e-mail',
      'endereço de e-mail',
      ...titleVariants(
        ['primary', 'home', 'personal', 'work', 'other'],
        ['email', 'email address'],
      ),
      ...['1', '2', '3'].flatMap((nth) => [
        `email ${nth}`,
        `email ${nth} value`,
        `email ${nth} address`,
      ]),
    ],
    { repeats: true },
  ),
  sex: optional(cells.SEX, ['gender', 'm/f', 'genre', 'género', 'geschlecht_no']),
  born_on: optional(
    cells.BIRTH,
    [
      'date of birth',
      'dob',
      'birthday',
      'born',
      'birth',
      'Geburtstag',
      'geboren',
      'Geb.-Datum',
      'naissance',
      'né le',
      'nascimento',
    ],
    {
      namesBeside: (names, has) =>
        has(...MONTH_TITLES) ? without(names, 'birthday', 'Geburtstag') : names,
    },
  ),
  birth_day: optional(TEXT, [...titleVariants(BIRTH, ['day', 'Tag']), 'jour de naissance'], {
    // Alone, a day of birth in Ghana is a day of the week.
    namesBeside: (names, has) => (has(...MONTH_TITLES, 'mês de nascimento') ? names : []),
  }),
  birth_month: optional(TEXT, MONTH_TITLES),
  birth_year: optional(TEXT, [...titleVariants(BIRTH, ['year', 'Jahr']), 'Jahrgang']),
  household: optional(TEXT, [
    ...titleVariants(HOUSEHOLD, ['name']),
    ...HOUSEHOLD,
    'ménage',
    'agregado familiar',
  ]),
  household_id: optional(cells.ID, titleVariants(HOUSEHOLD, ['id', ...NUMBER, 'nr', 'Nummer'])),
  household_role: optional(cells.ROLE, titleVariants(HOUSEHOLD, ['role', 'position', 'Rolle'])),
  is_child: optional(cells.IS_CHILD, ['child']),
  groups: optional(
    textColumn(1000, []),
    [
      'group',
      'ministry',
      'ministries',
      'Gruppe',
      'groupe',
      'grupo',
      'categories',
      'Kategorien',
      'labels',
      'group membership',
      'tags',
      'department',
    ],
    {
      namesBeside: (names, has) =>
        has('company', 'employer', 'job title', 'organization')
          ? without(names, 'department')
          : names,
    },
  ),
  status: optional(cells.STATUS, [
    ...titleVariants(MEMBER, ['status']),
    'record status',
    'Personenstatus',
    'status_id',
    'classification',
    'connection status',
    'membership',
  ]),
  deceased: optional(
    cells.DECEASED,
    [
      'is deceased',
      'dead',
      'died',
      'died on',
      'date of death',
      ...titleVariants(['death', 'deceased'], ['date']),
      'Sterbedatum',
      'Todesdatum',
      'verstorben am',
      'date de décès',
      'data de falecimento',
    ],
    { repeats: true },
  ),
  inactive_reason: optional(
    cells.INACTIVE_REASON,
    ['record status reason', 'membership', 'classification', 'connection status'],
    { repeats: true },
  ),
  source_id: optional(
    cells.ID,
    ['person id', 'breeze id', 'individual id', 'contact id', 'Personen-ID', 'id'],
    {
      namesBeside: (names, has) => (isFormsExport(has) ? without(names, 'id') : names),
    },
  ),
  entry_id: optional(cells.ID, []),
};

export type MemberColumns = typeof MEMBER_COLUMNS;
