import { is, sql, type GetColumnData, type SQL } from 'drizzle-orm';
import { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { batcher } from './batcher.ts';
import type { Db } from './database.ts';
import { draftOf, type Draft } from './draft.ts';
import { layoutOf, readCell, readRow, toJson, type Row } from './json-rows.ts';
import { compile, sqlStatement } from './statement.ts';

interface ArgumentTypes {
  text: string;
  uuid: string;
  date: string;
  bigint: number;
  timestamptz: Date;
  'text[]': string[];
  'uuid[]': string[];
}
type Parameters = Record<string, keyof ArgumentTypes>;
type Arguments<P extends Parameters> = { [Name in keyof P]: ArgumentTypes[P[Name]] | null };

type Selected = PgTable | PgColumn | SQL | { orNull: PgTable | PgColumn };
type ValueOf<Field> = Field extends { orNull: infer Joined }
  ? ValueOf<Joined> | null
  : Field extends PgTable
    ? Field['$inferSelect']
    : Field extends PgColumn
      ? GetColumnData<Field>
      : Field extends SQL<infer Value>
        ? Value
        : never;

export type Lookup<P extends Parameters, Found> = (db: Db, given: Arguments<P>) => Promise<Found[]>;

/** For what a left join may not find. */
export function orNull<Joined extends PgTable | PgColumn>(joined: Joined): { orNull: Joined } {
  return { orNull: joined };
}

interface Question {
  id: number;
  /** Its rows as one value, given where its arguments are. */
  query(given: SQL): SQL;
}

type Cells = unknown[];

interface Asked {
  db: Db;
  question: Question;
  values: unknown[];
  answer(rows: Promise<Cells[]>): void;
}

type Ask = (db: Db, values: unknown[][]) => Promise<Cells[][]>;

/** One for each list of questions that is asked together. */
const askers = new Map<string, Ask>();

function askerFor(questions: Question[]): Ask {
  const key = questions.map(({ id }) => id).join();
  const known = askers.get(key);
  if (known) return known;
  const answers = questions.map((each, at) => each.query(sql.raw(`asked.given->${at}`)));
  const run = sqlStatement<'all', { answers: Cells[][] }>(
    ['all'],
    ({ all }) => sql`select json_build_array(${sql.join(answers, sql`, `)}) as answers
      from jsonb_array_elements(${all}::text::jsonb) with ordinality asked (given, place) order by asked.place`,
  );
  const made: Ask = batcher(async (db, all) =>
    (await run(db, { all: toJson(all) })).map((row) => row.answers),
  );
  askers.set(key, made);
  return made;
}

function send(asked: Asked[]): void {
  const [first] = asked;
  if (!first) return;
  const answers = askerFor(asked.map(({ question }) => question))(
    first.db,
    asked.map(({ values }) => values),
  );
  for (const [at, each] of asked.entries()) each.answer(answers.then((all) => all[at] ?? []));
}

let collected: Asked[] | undefined;

/** Like `Promise.all`, but the lookups that `start` begins, all on one `db`, are one statement and agree with each other. */
export function together<Started extends readonly unknown[] | []>(
  start: () => Started,
): Promise<{ -readonly [At in keyof Started]: Awaited<Started[At]> }> {
  if (collected) return Promise.all(start());
  const asked = (collected = []);
  try {
    return Promise.all(start());
  } finally {
    collected = undefined;
    send(asked);
  }
}

/** In a draft, fetches in one statement what the work goes on to ask for bit by bit. Elsewhere it does nothing. */
export async function readAhead(db: Db, start: () => unknown[]): Promise<void> {
  if (draftOf(db)) await together(start);
}

function ask(db: Db, question: Question, values: unknown[]): Promise<Cells[]> {
  return new Promise((answer) => {
    const asked = { db, question, values, answer };
    if (collected) collected.push(asked);
    else send([asked]);
  });
}

function argumentAt(given: SQL, at: number, type: keyof ArgumentTypes): SQL {
  return type.endsWith('[]')
    ? sql`(array(select jsonb_array_elements_text(${given}->${sql.raw(`${at}`)}))::${sql.raw(type)})`
    : sql`((${given}->>${sql.raw(`${at}`)})::${sql.raw(type)})`;
}

function cellFor(field: PgTable | PgColumn | SQL): SQL {
  return is(field, PgTable)
    ? sql`json_build_array(to_json(${field}.*), ${field}.xmin)`
    : sql`${field}`;
}

function readerFor(field: PgTable | PgColumn | SQL): (cell: unknown, draft?: Draft) => unknown {
  if (is(field, PgColumn)) return (cell) => readCell(field, cell);
  if (!is(field, PgTable)) return (cell) => cell;
  return (cell, draft) => {
    const [json, version] = cell as [Row, string | null];
    if (version === null) return null;
    const row = readRow(layoutOf(field), json);
    return draft ? draft.hold(field, row, version) : row;
  };
}

let lookups = 0;

/**
 * A frequent read by key. `rest` is its SQL from `from` on. It can share a statement with other lookups, and with other
 * requests that make the same, and a draft can use it. It locks nothing, and gives an expression's value as JSON has it.
 *
 * A draft cannot use it on a table that it has changed, unless `ownChangesMatter` is off.
 */
export function lookup<P extends Parameters, Selection extends Record<string, Selected>>(
  parameters: P,
  selection: Selection,
  rest: (given: Record<keyof P, SQL>) => SQL,
  { ownChangesMatter = true } = {},
): Lookup<P, { [Name in keyof Selection]: ValueOf<Selection[Name]> }> {
  const named = Object.entries(parameters);
  const fields = Object.entries(selection).map(([name, field]) => {
    const selected = 'orNull' in field ? field.orNull : field;
    return { name, cell: cellFor(selected), read: readerFor(selected) };
  });
  const question: Question = {
    id: (lookups += 1),
    query(given) {
      const blanks = named.map(([name, type], at) => [name, argumentAt(given, at, type)]);
      const cells = sql.join(
        fields.map(({ cell }) => cell),
        sql`, `,
      );
      const after = rest(Object.fromEntries(blanks) as Record<keyof P, SQL>);
      return sql`array(select json_build_array(${cells}) ${after})`;
    },
  };
  let words: Set<string> | undefined;

  function askIn(draft: Draft, values: unknown[]): Promise<Cells[]> {
    words ??= new Set(compile(question.query(sql``)).sql.match(/\w+/gu));
    if (ownChangesMatter) draft.assertUnchanged(words);
    // A time that follows from the clock is taken to be what it first was.
    const key = JSON.stringify([question.id, values.filter((value) => !(value instanceof Date))]);
    return draft.once(key, () => ask(draft.source, question, values));
  }

  return async (db, given) => {
    const values = named.map(([name]) => given[name]);
    const draft = draftOf(db);
    const rows = await (draft ? askIn(draft, values) : ask(db, question, values));
    return rows.map((cells) => {
      const found: Row = {};
      for (const [at, { name, read }] of fields.entries()) found[name] = read(cells[at], draft);
      return found as never;
    });
  };
}
