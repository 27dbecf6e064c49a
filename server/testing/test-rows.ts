import { listTables } from '#server/backup/list-tables.ts';
import { pastTheGuards } from './test-database.ts';

async function allTables(db) {
  return (await listTables(db)).map(({ name }) => `public."${name}"`);
}

/**
 * Once a table has grown, leaves them all as if new, without the dead rows that the embedded engine
 * never clears. That is not done every time, since every statement must then be planned again.
 */
export async function truncateIfGrown({ db, executeSql }) {
  const { rows } = await executeSql(`select from pg_class
    where relnamespace = 'public'::regnamespace and relkind = 'r' and pg_relation_size(oid) > 1000000`);
  if (rows.length > 0) await pastTheGuards(db, `truncate ${(await allTables(db)).join(', ')}`);
}

/** Copies every row aside. The result puts the tables back to just those rows, in one statement. */
export async function keepRows(
  database,
  schema,
  runUnguarded = (text) => pastTheGuards(database.db, text),
) {
  const { db } = database;
  const query = async (text, values?) => (await database.executeSql(text, values)).rows;
  const tables = await allTables(db);
  const steps = tables.map((table) => `delete from ${table};`);
  await query(`create schema ${schema}`);
  for (const [index, table] of tables.entries()) {
    if ((await query(`select from ${table} limit 1`)).length === 0) continue;
    const [{ columns }] = await query(
      `select string_agg(quote_ident(attname), ', ') as columns from pg_attribute
       where attrelid = $1::text::regclass and attnum > 0 and not attisdropped and attgenerated = ''`,
      [table],
    );
    await query(`create table ${schema}.t${index} as select ${columns} from ${table}`);
    steps.push(
      `insert into ${table} (${columns}) overriding system value table ${schema}.t${index};`,
    );
  }
  await query(
    `create procedure ${schema}.put_back() language plpgsql as $$ begin ${steps.join('\n')} end $$`,
  );
  return () => runUnguarded(`call ${schema}.put_back()`);
}

/** Names our columns, constraints, indexes and triggers, to show whether a test changed any. */
export async function schemaOutline(database) {
  const { rows } = await database.executeSql(`
    select concat_ws(' ', relname, part) as line from pg_class t , lateral (
      select attname::text from pg_attribute where attrelid = t.oid and attnum > 0
      union all select conname::text from pg_constraint where conrelid = t.oid
      union all select concat(tgname, ' ', tgenabled) from pg_trigger
        where tgrelid = t.oid and not tgisinternal
    ) parts (part)
    where relnamespace = 'public'::regnamespace order by 1`);
  return rows.map((row) => row.line);
}
