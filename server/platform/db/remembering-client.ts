import {
  Client,
  types,
  type FieldDef,
  type QueryConfig,
  type QueryResult,
  type Submittable,
} from 'pg';

type Config = QueryConfig & { rowMode?: 'array' };
type Outcome = Pick<QueryResult, 'rows' | 'rowCount'>;
type Done = (error: Error | null | undefined, outcome: Outcome) => void;
type Send = (config: unknown, values?: unknown, done?: Done) => unknown;

interface Column {
  name: string;
  parse: (text: string) => unknown;
}

type Parsers = { getTypeParser(type: number, format: 'text'): Column['parse'] };

function columnsOf(fields: FieldDef[], config: Config): Column[] {
  const parsers: Parsers = config.types ?? types;
  return fields.map(({ name, dataTypeID }) => ({
    name,
    parse: parsers.getTypeParser(dataTypeID, 'text'),
  }));
}

/** Dates, lists and bytes are left to the driver, which knows how to write them. */
function isPlain(value: unknown): value is string | number | boolean | null {
  return value === null || ['string', 'number', 'boolean'].includes(typeof value);
}

interface Answered extends Submittable {
  handleDataRow(row: { fields: (string | null)[] }): void;
  handleCommandComplete(tag: { text: string }): void;
  handleError(error: Error): void;
  handleReadyForQuery(): void;
}

/** A run of a prepared statement whose columns are known. The driver calls it as the answer arrives. */
function rerun(config: Config, values: (string | null)[], columns: Column[], done: Done): Answered {
  const outcome: Outcome = { rows: [], rowCount: null };
  let unreadable: Error | undefined;
  return {
    submit(connection) {
      connection.stream.cork();
      connection.bind({ statement: config.name, values }, true);
      connection.execute({}, true);
      connection.sync();
      connection.stream.uncork();
    },
    handleDataRow({ fields }) {
      try {
        const cells = columns.map(({ parse }, index) => {
          const text = fields[index] ?? null;
          return text === null ? null : parse(text);
        });
        outcome.rows.push(
          config.rowMode === 'array'
            ? cells
            : Object.fromEntries(columns.map(({ name }, index) => [name, cells[index]])),
        );
      } catch (error) {
        unreadable ??= error as Error;
      }
    },
    handleCommandComplete({ text }) {
      const count = /\d+$/u.exec(text);
      outcome.rowCount = count && Number(count[0]);
    },
    handleError: (error) => done(error, outcome),
    handleReadyForQuery: () => done(unreadable, outcome),
  };
}

/**
 * The driver asks for a statement's columns on every run, and reading them costs more than reading
 * a row. This asks once. PostgreSQL refuses to run a prepared statement whose columns have changed.
 */
export class PreparedStatementClient extends Client {
  readonly #known = new Map<string, Column[]>();

  #run(config: Config, name: string, values: unknown[], done: Done): void {
    const send = super.query.bind(this) as Send;
    const columns = this.#known.get(name);
    if (columns && values.every(isPlain)) {
      const texts = values.map((value) => (value === null ? null : String(value)));
      send(rerun(config, texts, columns, done));
      return;
    }
    send(config, values, (error, outcome) => {
      if (!error) this.#known.set(name, columnsOf((outcome as QueryResult).fields, config));
      done(error, outcome);
    });
  }

  override query = ((config: Config | string, values?: unknown[], done?: Done) => {
    const name = typeof config === 'string' ? undefined : config.name;
    if (!name || !Array.isArray(values))
      return (Client.prototype.query as Send).call(this, config, values, done);
    if (done) return this.#run(config as Config, name, values, done);
    return new Promise((resolve, reject) => {
      this.#run(config as Config, name, values, (error, outcome) =>
        error ? reject(error) : resolve(outcome),
      );
    });
  }) as Client['query'];
}
