import { isRecord, type Input, type Operation } from './schema.ts';

/** A record that an answer showed to a caller. */
export interface Sighting {
  caller: string;
  /** The path that showed it, and its parameters. */
  path: string;
  params: Input['path'];
  /** The key that it was under, or the end of its path, in the singular. */
  kind: string;
  record: Record<string, unknown>;
}

/** What the server has shown so far, from which requests take ids and values that exist. */
export interface KnownValues {
  learn(operation: Operation, caller: string, input: Input, answer: unknown): void;
  sightings: Sighting[];
  byKey(key: string): unknown[];
  /** Tokens for one purpose, the latest first. */
  tokens: string[];
}

const MOST_PER_KEY = 30;
const MOST_PER_SOURCE = 12;

export function singular(word: string): string {
  return word
    .replaceAll('-', '_')
    .replace(/ies$/u, 'y')
    .replace(/(?<=ch)es$|s$/u, '');
}

export function startKnownValues(): KnownValues {
  const sightings: Sighting[] = [];
  const values = new Map<string, Set<unknown>>();
  const sources = new Map<string, Set<unknown>>();
  const tokens: string[] = [];

  function isNewIn(sets: typeof values, key: string, value: unknown, most: number): boolean {
    const set = sets.get(key) ?? new Set();
    sets.set(key, set);
    return !set.has(value) && set.size < most && Boolean(set.add(value));
  }

  function walk(value: unknown, key: string, from: Omit<Sighting, 'kind' | 'record'>): void {
    if (Array.isArray(value)) {
      for (const each of value) walk(each, key, from);
    } else if (isRecord(value)) {
      const kind = singular(key);
      const source = `${from.caller} ${from.path} ${kind} ${String(value.status)}`;
      if (isNewIn(sources, source, value._id ?? JSON.stringify(from.params), MOST_PER_SOURCE))
        sightings.push({ ...from, kind, record: value });
      if (typeof value._id === 'string') isNewIn(values, `${kind}_id`, value._id, MOST_PER_KEY);
      for (const [name, each] of Object.entries(value))
        walk(each, name === 'data' ? key : name, from);
    } else if (typeof value === 'string' && /(?<!^access|^refresh)_token$/u.test(key)) {
      tokens.unshift(value);
    } else if (value !== null) {
      isNewIn(values, key, value, MOST_PER_KEY);
    }
  }

  return {
    sightings,
    tokens,
    byKey: (key) => [...(values.get(key) ?? [])],
    learn({ path }, caller, input, answer) {
      const kind = path.split('/').findLast((part) => !part.startsWith('{')) ?? '';
      walk(answer, kind, { caller, path, params: input.path });
    },
  };
}
