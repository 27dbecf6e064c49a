import { sql } from 'drizzle-orm';
import { queryRows, type Db } from '#server/platform/db/database.ts';

export interface Table {
  name: string;
  /** The foreign keys by which its rows point to other rows of its own. */
  selfKeys: string[];
  /** Those that can be written. */
  columns: string[];
  /** How many rows surely fit in memory: a file may have megabytes, and a count's lines nearly one. */
  batchRows: number;
}

/** Our tables, each after those it refers to. */
export async function listTables(db: Db): Promise<Table[]> {
  const found = await queryRows<{
    name: string;
    refers_to: string[];
    self_keys: string[];
    columns: string[];
    batch_rows: number;
  }>(
    db,
    sql`select t.relname::text as name,
               (select json_agg(attname) from pg_attribute
                where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
               (select min(case atttypid when 'bytea'::regtype then 1 when 'jsonb'::regtype then 100 else 2000 end)
                from pg_attribute where attrelid = t.oid) as batch_rows,
               coalesce(json_agg(k.conname) filter (where other.oid = t.oid), '[]') as self_keys,
               coalesce(json_agg(other.relname) filter (where other.oid is not null), '[]') as refers_to
        from pg_class t
        left join pg_constraint k on k.conrelid = t.oid and k.contype = 'f'
        left join pg_class other on other.oid = k.confrelid
        where t.relkind = 'r' and t.relnamespace = 'public'::regnamespace
        group by t.oid, t.relname order by t.relname`,
  );
  const ordered = new Map<string, Table>();
  const add = (name: string): void => {
    const {
      refers_to: refersTo = [],
      self_keys: selfKeys = [],
      columns = [],
      batch_rows: batchRows = 1,
    } = found.find((table) => table.name === name) ?? {};
    for (const other of refersTo) if (other !== name && !ordered.has(other)) add(other);
    ordered.set(name, { name, columns, batchRows, selfKeys });
  };
  for (const { name } of found) add(name);
  return [...ordered.values()];
}
