import { listTables } from '../backup/list-tables.ts';
import { pastTheGuards } from './test-database.ts';

async function allTables(db) {
  return [...(await listTables(db)).map(({ name }) => `public."${name}"`), 'pgboss.job'];
}

/** Leaves the tables as if new, without the dead rows that the embedded engine never clears. */
export async function truncateTables(db) {
  await pastTheGuards(db, `truncate ${(await allTables(db)).join(', ')}`);
}

/** Copies every row aside. The result puts the tables back to just those rows, in one statement. */
export async function keepRows(database) {
  const { db } = database;
  const query = async (text, values?) => (await database.executeSql(text, values)).rows;
  const tables = await allTables(db);
  const steps = tables.map((table) => `delete from ${table};`);
  await query('create schema kept');
  for (const [index, table] of tables.entries()) {
    if ((await query(`select from ${table} limit 1`)).length === 0) continue;
    const [{ columns }] = await query(
      `select string_agg(quote_ident(attname), ', ') as columns from pg_attribute
       where attrelid = $1::text::regclass and attnum > 0 and not attisdropped and attgenerated = ''`,
      [table],
    );
    await query(`create table kept.t${index} as select ${columns} from ${table}`);
    steps.push(`insert into ${table} (${columns}) overriding system value table kept.t${index};`);
  }
  await query(
    `create procedure kept.put_back() language plpgsql as $$ begin ${steps.join('\n')} end $$`,
  );
  return () => pastTheGuards(db, 'call kept.put_back()');
}

/** Names our columns, constraints, indexes and triggers, to show whether a test changed any. */
export async function schemaOutline(database) {
  const { rows } = await database.executeSql(`
    select concat_ws(' ', relname, part) as line from pg_class t join (
      select attrelid, attname::text from pg_attribute where attnum > 0
      union all select conrelid, conname::text from pg_constraint
      union all select tgrelid, concat(tgname, ' ', tgenabled) from pg_trigger where not tgisinternal
    ) parts (owner, part) on owner = t.oid
    where relnamespace = 'public'::regnamespace order by 1`);
  return rows.map((row) => row.line);
}
