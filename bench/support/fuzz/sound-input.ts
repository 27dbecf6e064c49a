import { addDays } from '#common/platform/days.ts';
import { clamp } from '#common/platform/durations.ts';
import { DEMO_PASSWORD, DEMO_SIGNING_PIN } from '#server/demo/logins.ts';
import type { Dice } from '../simulation/dice.ts';
import { singular, type KnownValues, type Sighting } from './known-values.ts';
import { isRecord, typeOf, type Input, type Operation, type Schema } from './schema.ts';

export interface Means {
  dice: Dice;
  known: KnownValues;
  /** The server's own, which is the only address that a request ever names. */
  origin: string;
  /** Ids that a write must leave alone, or its callers would be locked out. */
  spared: Set<unknown>;
}

const today = new Date().toISOString().slice(0, 10);
const soon = addDays(today, 20);
/** Tried in turn against a field's pattern. */
const SHAPES = [
  today,
  `${today}T09:00:00Z`,
  '09:00',
  today.slice(0, 7),
  '123456',
  'Ama',
  'AMA1',
  'ama',
  '#0f6b57',
  '1234567891',
];
/** Ids that the caller makes up. */
const OWN_IDS = /^(?:gift|plan|refund|booking|entry|message|run|remittance)_id$/u;

function soundText(schema: Schema, key: string, { dice, known, origin }: Means): unknown {
  const { format = '', pattern, minLength = 0, maxLength = Infinity } = schema;
  if (/uid/u.test(format)) {
    const ids = known.byKey(
      key.replace(/_ids$/u, '_id').replace(/^(?:parent|to|from|to_church)_id$/u, 'church_id'),
    );
    if (ids.length > 0 && !(OWN_IDS.test(key) && dice.chance(0.7))) return dice.pick(ids);
    return /^_?id$/u.test(key) || OWN_IDS.test(key)
      ? dice.ids.uuid()
      : dice.pick(known.byKey('_id'));
  }
  if (format === 'uri' || /url|endpoint/u.test(key)) return `${origin}/sandbox/push/fuzz`;
  if (format === 'date')
    return /end|to|until|close/u.test(key) ? soon : dice.pick([today, soon, addDays(today, -40)]);
  const byName: [RegExp, string][] = [
    [/password/u, DEMO_PASSWORD],
    [/^pin$/u, DEMO_SIGNING_PIN],
    [/^secret$/u, 'sandbox-ussd-secret'],
    [/email|username/u, `fuzz.${dice.between(1, 99_999)}@example.org`],
    [/phone|msisdn/u, `+23324${dice.between(5_000_000, 5_999_999)}`],
    [/zone/u, 'Africa/Accra'],
    [/^userData$/u, '*000*77#'],
    [/^bank_code$/u, '900100'],
    [/^account_number$/u, '1234567891'],
  ];
  const named = byName.find(([names]) => names.test(key))?.[1];
  const seen = /name|title/u.test(key) ? [] : known.byKey(key);
  const fresh = `Fuzz ${dice.between(1, 99_999)}`.padEnd(minLength, 'z');
  const fits = (value: unknown): boolean =>
    typeof value === 'string' &&
    value.length >= minLength &&
    value.length <= maxLength &&
    new RegExp(pattern ?? '', 'u').test(value);
  return [named, seen.length > 0 && dice.pick(seen), fresh, ...SHAPES].find(fits) ?? fresh;
}

export function choiceOf(schema: Schema, dice: Dice): Schema {
  const choices = (schema.anyOf ?? schema.oneOf)?.filter((each) => each.type !== 'null');
  if (choices) return choiceOf(dice.chance(0.6) ? (choices[0] ?? {}) : dice.pick(choices), dice);
  return schema;
}

/** A value that the schema takes. `like` is a record's present value, which is kept where it can be. */
export function soundValue(given: Schema, key: string, means: Means, like?: unknown): unknown {
  const { dice, known } = means;
  const schema = choiceOf(given, dice);
  const type = typeOf(schema);
  if (
    like !== undefined &&
    like !== null &&
    typeof like !== 'object' &&
    type !== 'object' &&
    type !== 'array'
  )
    return like;
  if ('const' in schema) return schema.const;
  if (schema.enum) return schema.enum.includes('GHS') ? 'GHS' : dice.pick(schema.enum);
  if (type === 'boolean') return key === 'consent' || dice.chance(0.5);
  if (type === 'string') return soundText(schema, key, means);
  if (type === 'array') {
    const likes: unknown[] =
      Array.isArray(like) && like.length > 0 ? like : Array.from({ length: schema.minItems || 1 });
    return likes.map((each) => soundValue(schema.items ?? {}, key, means, each));
  }
  if (type === 'object') {
    const had = isRecord(like) ? like : {};
    const fields = Object.entries(schema.properties ?? {}).filter(
      ([name]) =>
        schema.required?.includes(name) || (had[name] ?? null) !== null || dice.chance(0.12),
    );
    return Object.fromEntries(
      fields.map(([name, field]) => [name, soundValue(field, name, means, had[name])]),
    );
  }
  const { minimum = 1, maximum = Infinity } = schema;
  const usual = key.endsWith('_minor')
    ? 500
    : (known.byKey(key).find((each) => typeof each === 'number') ?? 1);
  return clamp(/^(?:page|attempt)$/u.test(key) ? 1 : usual, minimum, maximum);
}

/** A record that the last parameter of a path could name, seen under the same path if there is one. */
function recordFor(
  { path, method }: Operation,
  caller: string,
  means: Means,
): Sighting | undefined {
  const [, before = '', name = ''] = /^(.*)\/\{(\w*id|reference)\}[^{]*$/u.exec(path) ?? [];
  if (name === '') return undefined;
  const kind = name.endsWith('_id') ? name.slice(0, -3) : singular(before.split('/').at(-1) ?? '');
  const field = name === 'reference' ? name : '_id';
  const all = means.known.sightings.filter(
    ({ record }) => field in record && (method === 'GET' || !means.spared.has(record._id)),
  );
  const own = all.filter((each) => each.caller === caller);
  const parent = before.replace(/\/[^/]+$/u, '');
  const sameKind = (each: Sighting): boolean =>
    each.kind === singular(before.split('/').at(-1) ?? '');
  const choices = [
    own.filter(
      (each) => (each.path === before || each.path === `${before}/{${name}}`) && sameKind(each),
    ),
    own.filter((each) => each.path.startsWith(parent) && kind.endsWith(each.kind)),
    all.filter((each) => kind.includes(each.kind) || name === 'reference'),
    own.filter((each) => each.path.startsWith(parent)),
  ].filter((each) => each.length > 0);
  return means.dice.pick((means.dice.chance(0.8) ? choices[0] : means.dice.pick(choices)) ?? all);
}

/** A request that may well succeed. */
export function soundInput(operation: Operation, caller: string, means: Means): Input {
  const sighting = recordFor(operation, caller, means);
  const last = /\{(\w+)\}[^{]*$/u.exec(operation.path)?.[1] ?? '';
  const { record = {}, params } = sighting ?? {};
  const path = sighting && {
    ...params,
    [last]: last === 'reference' ? record.reference : record._id,
  };
  const shown = means.known.sightings.findLast(
    (each) => each.caller === caller && each.path === operation.path,
  );
  const body =
    operation.method === 'PUT' && means.dice.chance(0.7) ? (sighting ?? shown)?.record : undefined;
  return soundValue(operation.input, '', means, {
    path: path ?? (body && shown?.params),
    body,
  }) as Input;
}
