import { Pool } from 'pg';

interface Definition {
  drop: string;
  create: string;
}

const FOREIGN_KEYS = `
  select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
    format('alter table %s add constraint %I %s not valid', conrelid::regclass, conname, pg_get_constraintdef(oid)) as create
  from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`;

const INDEXES = `
  select case when k.oid is null then format('drop index %s', indexrelid::regclass)
           else format('alter table %s drop constraint %I', indrelid::regclass, conname) end as drop,
         case when k.oid is null then pg_get_indexdef(indexrelid)
           else format('alter table %s add constraint %I %s', indrelid::regclass, conname, pg_get_constraintdef(k.oid)) end as create
  from pg_index join pg_class t on t.oid = indrelid left join pg_constraint k on k.conindid = indexrelid and k.contype in ('p', 'u')
  where t.relnamespace = 'public'::regnamespace order by split_part(indexrelid::regclass::text, '_', -2), indexrelid`;

/** Drops every index and key, which load many times faster afterwards. Gives the statements that put them back. */
export async function dropIndexes(
  pool: Pool,
): Promise<{ indexes: string[]; foreignKeys: string[] }> {
  const foreignKeys = (await pool.query<Definition>(FOREIGN_KEYS)).rows;
  const indexes = (await pool.query<Definition>(INDEXES)).rows;
  for (const { drop } of [...foreignKeys, ...indexes]) await pool.query(drop);
  return {
    indexes: indexes.map(({ create }) => create),
    foreignKeys: foreignKeys.map(({ create }) => create),
  };
}
