import { sql } from 'drizzle-orm';
import { OperatorError } from '../operator-error.ts';
import { onlyRow, queryRows, type Db } from './database.ts';

const OLDEST_VERSION = 15;

/** Says what to mend in a database that would otherwise fail halfway, or only at its first name. */
export async function refuseUnfit(db: Db): Promise<void> {
  const { version, encoding, name, role, creates } = onlyRow(
    await queryRows<{
      version: number;
      encoding: string;
      name: string;
      role: string;
      creates: boolean;
    }>(
      db,
      sql`select current_setting('server_version_num')::int / 10000 as version,
            current_setting('server_encoding') as encoding,
            quote_ident(current_database()) as name, quote_ident(current_user) as role,
            has_database_privilege(current_database(), 'create') and exists (
              select from pg_namespace where nspname = 'public' and has_schema_privilege(oid, 'create')
            ) as creates`,
    ),
  );
  if (version < OLDEST_VERSION)
    throw new OperatorError(`This is PostgreSQL ${version}. Use ${OLDEST_VERSION} or later.`);
  if (encoding !== 'UTF8') {
    throw new OperatorError(
      `This database's encoding is ${encoding}, and names need UTF8. Make another with:\n` +
        `  create database NAME owner ${role} encoding 'UTF8' template template0`,
    );
  }
  if (!creates) {
    throw new OperatorError(
      `The user ${role} may not create schemas in this database, or tables in its schema "public". As a superuser, run:\n` +
        `  alter database ${name} owner to ${role}`,
    );
  }
}
