import { isRecord, typeOf, type Input, type Operation, type Schema } from './schema.ts';
import { textOf } from './send-input.ts';
import { choiceOf, soundValue, type Means } from './sound-input.ts';

const WRONG_TYPES: unknown[] = [
  null,
  true,
  0,
  -1,
  1.5,
  '',
  'x',
  [],
  {},
  [[]],
  [null],
  { toString: 1 },
];
const ODD_LETTERS = 'a\0b a\uDFFFb \0 \uD800 \r\n \u202E\u200B \uFEFF \u0301 ß İ ﷺ 👨‍👩‍👧 Ɔsɛe 王';
const SYNTAX = `% _ \\ ' " %00 %zz * ( $& {{x}} {{ $t(x) =1+1 <b> ../.. . - + @`;
const SPECIAL_WORDS = `__proto__ constructor toString null NaN 0 -0 1e999 ${'9'.repeat(12)} ${'9'.repeat(30)}`;
const TEXTS = ['', ' ', ...[ODD_LETTERS, SYNTAX, SPECIAL_WORDS].flatMap((all) => all.split(' '))];
const NUMBERS = [
  0,
  -1,
  0.5,
  255,
  32_768,
  2 ** 31 - 1,
  2 ** 31,
  1e12,
  Number.MAX_SAFE_INTEGER,
  Number.MIN_SAFE_INTEGER,
  1e21,
  1e308,
];
const DAYS = [
  '0000-01-01',
  '0001-01-01',
  '1900-01-01',
  '1969-12-31',
  '2027-02-29',
  '2028-02-29',
  '2999-12-31',
  '9999-12-31',
  '99999-01-01',
  '-0001-01-01',
];
const INSTANTS = DAYS.flatMap((day) => [
  `${day}T00:00:00Z`,
  `${day}T23:59:59.999999-23:59`,
  `${day}T00:00:00+23:59`,
  `${day}T23:59`,
]);
const MONTHS = [...DAYS.map((day) => day.slice(0, -3)), '2027-00', '2027-13'];
const TIMES = ['00:00', '23:59', '24:00', '02:30'];
const ZONES = [
  'UTC',
  'Etc/GMT+12',
  'Pacific/Kiritimati',
  '+05:30',
  '-00',
  'utc',
  'EST',
  'Factory',
  'US/Pacific-New',
  'SystemV/EST5',
];
const LONGEST = 20_000;
const MOST_ITEMS = 600;

function extremeText(schema: Schema, key: string, value: unknown, { dice, known }: Means): unknown {
  const { format = '', pattern = '', maxLength = LONGEST } = schema;
  if (/uid/u.test(format) && dice.chance(0.8))
    return dice.pick([
      dice.pick(known.byKey('_id')),
      dice.pick(known.sightings).record._id,
      dice.ids.uuid(),
      '0'.repeat(8) + '-0000'.repeat(3) + `-${'0'.repeat(12)}`,
      textOf(value).toUpperCase(),
    ]);
  if (key.includes('zone') && dice.chance(0.7)) return dice.pick(ZONES);
  const shaped = [...DAYS, ...INSTANTS, ...MONTHS, ...TIMES].filter((each) =>
    new RegExp(pattern, 'u').test(each),
  );
  if (pattern !== '' && shaped.length > 0 && shaped.length < DAYS.length * 6 && dice.chance(0.6))
    return dice.pick(shaped);
  if (/date/u.test(format) && dice.chance(0.7))
    return dice.pick(format === 'date' ? DAYS : INSTANTS);

  const odd = dice.pick(TEXTS);
  const length = Math.min(maxLength, LONGEST);
  return dice.pick([
    odd,
    odd,
    `${textOf(value)}${odd}`,
    `${odd}${textOf(value)}`,
    ''.padEnd(length, odd),
    ''.padEnd(length, dice.pick(['W', '9', 'a ', '王'])),
    // Too long for an index, since it does not compress.
    Array.from({ length }, () => String.fromCodePoint(dice.between(0x4e00, 0x9fff)))
      .join('')
      .slice(0, 3000),
    'x'.repeat(length + 1),
  ]);
}

/** Changes one place in a value. Most changes keep its type, so as to get past the schema. */
function spoil(given: Schema, key: string, value: unknown, means: Means): unknown {
  const { dice } = means;
  const schema = choiceOf(given, dice);
  const type = typeOf(schema);
  if (dice.chance(0.07)) return dice.pick([...WRONG_TYPES, undefined]);
  if (schema.enum) return dice.pick(dice.chance(0.85) ? schema.enum : TEXTS);
  if (type === 'boolean') return !value;
  if (type === 'integer' || type === 'number') {
    const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
    return dice.pick(dice.chance(0.5) ? [minimum, maximum, maximum, maximum + 1] : NUMBERS);
  }
  if (type === 'array') {
    const fresh = (): unknown => soundValue(schema.items ?? {}, key, means);
    const [first = fresh(), ...rest] = Array.isArray(value) ? (value as unknown[]) : [];
    if (dice.chance(0.6)) return [spoil(schema.items ?? {}, key, first, means), ...rest];
    const length = dice.pick([0, 2, Math.min(schema.maxItems ?? MOST_ITEMS, MOST_ITEMS)]);
    return Array.from({ length }, dice.chance(0.5) ? () => first : fresh);
  }
  if (type !== 'object') return extremeText(schema, key, value, means);

  const record = isRecord(value) ? value : (soundValue(schema, key, means) as object);
  const { properties = {}, additionalProperties: other, propertyNames } = schema;
  const anyName = String(dice.pick(propertyNames?.enum ?? [...Object.keys(record), ...TEXTS]));
  const fields = Object.entries(properties);
  const [name, field] =
    fields.length > 0 ? dice.pick(fields) : [anyName, isRecord(other) ? other : {}];
  const before: unknown = Object.hasOwn(record, name)
    ? Reflect.get(record, name)
    : soundValue(field, name, means);
  return { ...record, [name]: spoil(field, name, before, means) };
}

export function spoilInput({ input: schema }: Operation, input: Input, means: Means): Input {
  const { dice } = means;
  const weights = Object.entries(schema.properties ?? {}).map(
    ([part, { properties }]): [string, number] => [
      part,
      properties ? Object.keys(properties).length : 5,
    ],
  );
  let spoilt = input;
  if (weights.every(([, weight]) => weight === 0)) return spoilt;
  for (let left = dice.pick([1, 1, 1, 2, 3]); left > 0; left -= 1) {
    const part = dice.weighted(Object.fromEntries(weights)) as keyof Input;
    const changed = spoil(schema.properties?.[part] ?? {}, part, spoilt[part], means);
    if (part === 'body' || isRecord(changed)) spoilt = { ...spoilt, [part]: changed };
  }
  return spoilt;
}

/** Bodies that are not what their type says, or that nest too deep to walk. */
export const BROKEN_BODIES = [
  '',
  '{',
  '\0',
  '{"__proto__":{"a":1}}',
  '{"a":1e999}',
  `${'['.repeat(9000)}${']'.repeat(9000)}`,
];

/** Files that begin as one kind and do not go on so. */
export const BROKEN_FILES = [
  '',
  '\0',
  '%PDF-',
  'PK\u0003\u0004',
  '\u00FF\u00D8\u00FF',
  '\u0089PNG\r\n\u001A\n',
  'Name,Phone\n"\0,1\n',
];

export const FILE_NAMES = [
  'a.csv',
  'a.xlsx',
  'a.pdf',
  'a.png',
  '\0.csv',
  `${'王'.repeat(400)}.csv`,
  '../a',
];
