import path from 'node:path';
import { drizzle } from 'drizzle-orm/node-postgres';
import { Pool, type Client, type QueryConfig, type QueryResult } from 'pg';
import type { Db } from '#server/platform/db/database.ts';
import { orderlyPool } from '#server/platform/db/orderly-pool.ts';
import type { Processes } from './processes.ts';
import type { Timeline } from './timeline.ts';

interface Statement {
  name: string;
  text: string;
  /** Such as `update attempts, update payments`, if it writes. */
  writes: string | undefined;
  ordered: boolean;
}

const WRITE = /(?<!key |for |do )\b(insert into|update|delete from)\s+"?(?!turns)(\w+)/gu;

/**
 * Where SQL leaves the order of rows open, PostgreSQL's answer depends on its statistics and its
 * vacuum. A replay needs one order, so ties go by the first column, and unordered rows are sorted.
 */
function readStatement(text: string, serial: number): Statement {
  return {
    name: `s${serial}`,
    text: text.replace(/(?<=order by "\w+"\."\w+" (?:asc|desc)) limit /gu, ', 1 limit '),
    writes:
      [...text.matchAll(WRITE)].map((match) => match.slice(1).join(' ')).join(', ') || undefined,
    ordered: /order by/u.test(text) && !/\breturning\b/u.test(text),
  };
}

function byContent(one: unknown, other: unknown): number {
  return JSON.stringify(one) < JSON.stringify(other) ? -1 : 1;
}

const USE_CASE_FILE = /[\\/]server[\\/](?!platform[\\/](?:context|db))/u;

/** The use case that is opening a transaction, as its file and function. */
function callSite(): string {
  // oxlint-disable-next-line typescript/unbound-method -- It is only put back.
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_error, frames) => frames;
  const frames = new Error().stack as unknown as NodeJS.CallSite[];
  Error.prepareStackTrace = prepareStackTrace;
  const frame = frames.find((each) => USE_CASE_FILE.test(each.getFileName() ?? ''));
  const file = path.basename(frame?.getFileName() ?? '', '.ts');
  return [file, frame?.getFunctionName()].filter(Boolean).join(' ');
}

/** One real connection, and a way to make pools on it. Each transaction, and each statement outside one, waits for its turn on the timeline. */
export function steppedDatabase(
  client: Client,
  timeline: Timeline,
  processes: Processes,
  delayMs: () => number,
): () => Db {
  const statements = new Map<string, Statement>();

  function statementOf({ text }: QueryConfig): Statement {
    const statement = statements.get(text) ?? readStatement(text, statements.size);
    statements.set(text, statement);
    return statement;
  }

  async function send(config: QueryConfig, values?: unknown[]): Promise<QueryResult> {
    const { name, text, ordered } = statementOf(config);
    const result = await client.query({ ...config, name, text }, values);
    if (!ordered) result.rows.sort(byContent);
    return result;
  }

  async function query(config: QueryConfig, values?: unknown[]): Promise<QueryResult> {
    await timeline.sleep(delayMs());
    const { writes } = statementOf(config);
    const side = writes && processes.reach(writes);
    if (side === 'before') return processes.die();
    const result = await send(config, values).finally(timeline.hold());
    return side === 'after' ? processes.die() : result;
  }

  async function connect(): Promise<object> {
    const site = callSite();
    await timeline.sleep(delayMs());
    const release = timeline.hold();
    const written = new Set<string>();

    async function commit(config: QueryConfig): Promise<QueryResult> {
      const posts = [...written].some((each) => each.includes('insert into ledger_entries'))
        ? ', posting'
        : '';
      const side = written.size > 0 ? processes.reach(`commit ${site}${posts}`) : undefined;
      const result = await send(side === 'before' ? { text: 'rollback' } : config);
      if (!side) return result;
      release();
      return processes.die();
    }

    return {
      release,
      query(config: QueryConfig, values?: unknown[]) {
        const { writes } = statementOf(config);
        if (writes) written.add(writes);
        return config.text === 'commit' ? commit(config) : send(config, values);
      },
    };
  }

  const pool = Object.assign(Object.create(Pool.prototype) as Pool, { query, connect });
  return () => drizzle(orderlyPool(pool), { casing: 'snake_case' });
}
