import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { openEmptyDatabase } from '#server/testing/test-database.ts';
import { queryRows } from '../db/database.ts';
import { migrate } from '../db/migrate.ts';

const FIRST_RELEASE_SCHEMA = 2;

test("an upgrade marks what givers did, and takes closed accounts' addresses out of the trail", async () => {
  const database = await openEmptyDatabase();
  onTestFinished(() => database.close());
  const run = (query) => queryRows(database.db, sql.raw(query));
  await migrate(database, FIRST_RELEASE_SCHEMA);
  const [member, admin, closed] = [randomUUID(), randomUUID(), randomUUID()];
  for (const [id, kind, status] of [
    [member, 'member', 'active'],
    [admin, 'admin', 'active'],
    [closed, 'member', 'closed'],
  ]) {
    await run(`insert into people (id, kind, created_at) values ('${id}', 'member', now())`);
    await run(`insert into accounts (id, person_id, kind, status, language, created_at)
      values ('${id}', '${id}', '${kind}', '${status}', 'en', now())`);
  }
  for (const [action, person] of [
    ['account.closed', closed],
    ['account.signed_in', member],
    ['gift.attached', member],
    ['gift.claimed', member],
    ['saved_method.removed', admin],
    ['saved_method.saved', member],
  ]) {
    const after = action.startsWith('gift') ? `'{"person_id": "${member}"}'` : 'null';
    await run(`insert into audit_entries (id, at, person_id, address, action, subject_id, after)
      values (gen_random_uuid(), now(), '${person}', '192.0.2.1', '${action}', 'x', ${after})`);
  }

  await migrate(database);
  const rows = await run(
    'select action, person_id, address, by_giver, after from audit_entries order by action',
  );
  expect(rows.map((row) => Object.values(row))).toEqual([
    ['account.closed', closed, null, false, null],
    ['account.signed_in', member, '192.0.2.1', false, null],
    ['gift.attached', member, '192.0.2.1', false, { person_id: member }],
    ['gift.claimed', member, '192.0.2.1', true, { person_id: member }],
    ['saved_method.removed', admin, '192.0.2.1', false, null],
    ['saved_method.saved', member, '192.0.2.1', true, null],
  ]);
});
