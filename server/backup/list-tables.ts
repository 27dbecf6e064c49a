import { sql } from 'drizzle-orm';
import { queryRows, type Db } from '../db/database.ts';

export interface Table {
  name: string;
  /** Whether its rows point to other rows of its own, which must then go in together. */
  selfReferring: boolean;
}

/** Our tables, each after those it refers to. The job queue is not among them: sweepers redo it. */
export async function listTables(db: Db): Promise<Table[]> {
  const found = await queryRows<{ name: string; refers_to: string[] }>(
    db,
    sql`select t.relname::text as name,
               coalesce(json_agg(other.relname) filter (where other.oid is not null), '[]') as refers_to
        from pg_class t
        left join pg_constraint k on k.conrelid = t.oid and k.contype = 'f'
        left join pg_class other on other.oid = k.confrelid
        where t.relkind = 'r' and t.relnamespace = 'public'::regnamespace
        group by t.relname order by t.relname`,
  );
  const ordered = new Map<string, Table>();
  const add = (name: string): void => {
    const refersTo = found.find((table) => table.name === name)?.refers_to ?? [];
    for (const other of refersTo) if (other !== name && !ordered.has(other)) add(other);
    ordered.set(name, { name, selfReferring: refersTo.includes(name) });
  };
  for (const { name } of found) add(name);
  return [...ordered.values()];
}
