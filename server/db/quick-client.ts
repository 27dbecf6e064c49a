import {
  parse,
  protocol,
  types,
  type PGlite,
  type QueryOptions,
  type Results,
  type Transaction,
} from '@electric-sql/pglite';

const MAX_STATEMENTS = 2000;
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
 * each query and takes six turns with the engine. Once a statement's types are known, one will do.
 */
export function quickClient(pglite: PGlite): PGlite {
  const { serialize } = protocol;
  const parsers = {
    ...pglite.parsers,
    ...Object.fromEntries(TEXT_TYPES.map((type) => [type, String])),
  };
  const knownTypes = new Map<string, number[]>();
  const send = (...messages: Uint8Array[]): ReturnType<PGlite['execProtocolStream']> =>
    pglite.execProtocolStream(Buffer.concat([...messages, serialize.sync()]), { syncToFs: false });

  async function typesOf(text: string): Promise<number[]> {
    const found =
      knownTypes.get(text) ??
      parse.parseDescribeStatementResults(
        await send(serialize.parse({ text }), serialize.describe({ type: 'S' })),
      );
    if (knownTypes.size === MAX_STATEMENTS) knownTypes.clear();
    knownTypes.set(text, found);
    return found;
  }

  function queryIn(tx?: Transaction): Query {
    return (text, given, { rowMode }) =>
      pglite.runExclusive(async () => {
        if (tx?.closed) throw new Error('Transaction is closed');
        const valueTypes = given.length > 0 ? await typesOf(text) : [];
        const values = given.map((value, index) =>
          value === null || value === undefined
            ? null
            : (pglite.serializers[valueTypes[index] ?? 0] ?? String)(value),
        );
        const messages = await send(
          serialize.parse({ text }),
          serialize.bind({ values }),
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
