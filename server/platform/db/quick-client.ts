import {
  parse,
  protocol,
  types,
  type PGlite,
  type QueryOptions,
  type Results,
  type Transaction,
} from '@electric-sql/pglite';

const MAX_STATEMENTS = 1000;
/** A plan suits its tables as they were, and nothing here analyses them as they grow. So it is made anew this often. */
const USES_OF_A_PLAN = 200;
/** Longer ones are bulk inserts, which seldom come twice. */
const MAX_KEPT_LENGTH = 8000;
const CHANGES_SCHEMA = /^\s*(?:alter|create|drop)\b/iu;

interface Statement {
  /** Empty if it is not kept. */
  name: string;
  valueTypes: number[];
  uses: number;
}
/** The arrays of numeric, timestamp, timestamptz, interval and date. */
const ARRAY_TYPES = [1231, 1115, 1185, 1187, 1182];
/** Drizzle reads these from their text. */
const TEXT_TYPES = [types.TIMESTAMP, types.TIMESTAMPTZ, types.INTERVAL, types.DATE, ...ARRAY_TYPES];

type Query = (
  text: string,
  values: unknown[],
  options: QueryOptions,
) => Promise<Results | undefined>;

/**
 * PGlite as Drizzle uses it, at less cost. PGlite copies all its parsers for
 * each query and takes six turns with the engine. Once a statement is prepared, one will do.
 */
export function quickClient(pglite: PGlite): PGlite {
  const { serialize } = protocol;
  const parsers = {
    ...pglite.parsers,
    ...Object.fromEntries(TEXT_TYPES.map((type) => [type, String])),
  };
  const kept = new Map<string, Statement>();
  let prepared = 0;
  const send = (...messages: Uint8Array[]): ReturnType<PGlite['execProtocolStream']> =>
    pglite.execProtocolStream(Buffer.concat([...messages, serialize.sync()]), { syncToFs: false });

  async function forget(...texts: string[]): Promise<void> {
    const closing = texts.map((text) => serialize.close({ type: 'S', name: kept.get(text)?.name }));
    for (const text of texts) kept.delete(text);
    await send(...closing);
  }

  async function prepare(text: string): Promise<Statement> {
    if (kept.size === MAX_STATEMENTS || CHANGES_SCHEMA.test(text)) await forget(...kept.keys());
    const known = kept.get(text);
    if (known && (known.uses += 1) < USES_OF_A_PLAN) return known;
    if (known) await forget(text);
    const name = text.length > MAX_KEPT_LENGTH ? '' : `s${(prepared += 1)}`;
    const described = await send(
      serialize.parse({ text, name }),
      serialize.describe({ type: 'S', name }),
    );
    const statement = { name, valueTypes: parse.parseDescribeStatementResults(described), uses: 0 };
    if (name) kept.set(text, statement);
    return statement;
  }

  function queryIn(tx?: Transaction): Query {
    return (text, given, { rowMode }) =>
      pglite.runExclusive(async () => {
        if (tx?.closed) throw new Error('Transaction is closed');
        const { name, valueTypes } = await prepare(text);
        const values = given.map((value, index) =>
          value === null || value === undefined
            ? null
            : (pglite.serializers[valueTypes[index] ?? 0] ?? String)(value),
        );
        const messages = await send(
          serialize.bind({ statement: name, values }),
          serialize.describe({ type: 'P' }),
          serialize.execute({}),
        );
        return parse.parseResults(messages, parsers, { rowMode })[0];
      });
  }

  const alone: Query = async (...query) => {
    await pglite._checkReady();
    // It waits for an open transaction, which it would otherwise become part of.
    return pglite._runExclusiveTransaction(() => queryIn()(...query));
  };

  const client = {
    query: alone,
    transaction: <Result>(work: (tx: { query: Query }) => Promise<Result>) =>
      pglite.transaction((tx) => work({ query: queryIn(tx) })),
  };
  return client as unknown as PGlite;
}
