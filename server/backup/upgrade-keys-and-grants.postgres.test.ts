import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { queryRows } from '#server/platform/db/database.ts';
import { migrate } from '#server/platform/db/migrate.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { openEmptyDatabase } from '#server/testing/test-database.ts';
import { inspectBackup, loadRows } from './restore-backup.ts';

/** The first release's database, with some changes, and then migrated. */
async function upgradedAfter(...statements) {
  const [{ backup }] = recordedReleases();
  const database = await openEmptyDatabase();
  onTestFinished(() => database.close());
  const { db } = database;
  await migrate(database, await inspectBackup(backup));
  await db.transaction((tx) => loadRows(tx, backup));
  for (const statement of statements) await db.execute(sql.raw(statement));
  await migrate(database);
  return { db, rows: (query) => queryRows<{ id: string }>(db, sql.raw(query)) };
}

test("an upgrade gives each offering type the key that it had in each church's menu, and in an open session", async () => {
  const { db, rows } = await upgradedAfter(
    `update offering_types set position = -1 where names->>'en' = 'Missions'`,
    `update offering_types set archived_at = now() where names->>'en' = 'Offering'`,
    `update offering_types set every_church = false where names->>'en' = 'Tithe'`,
    `insert into church_offering_types
     select c.district_id, t.id, true from churches c, offering_types t where c.code = 'GRACE' and t.names->>'en' = 'Tithe'`,
    `insert into ussd_sessions values ('open', '{"at":"type","types":[{"id":"b"},{"id":"a"}]}', 'en', '', '', now())`,
  );

  const churches = await rows(`select id from churches where currency = 'GHS'`);
  expect(churches.length).toBeGreaterThan(1);
  for (const { id } of churches)
    expect(
      await rows(
        `select key, offering_type_id as _id from ussd_type_keys where church_id = '${id}' order by key`,
      ),
    ).toEqual(
      (await acceptedTypes(db, id, 'en')).map(({ _id }, index) => ({ _id, key: index + 1 })),
    );
  expect(await rows(`select step->'types' as types from ussd_sessions where key = 'open'`)).toEqual(
    [
      {
        types: [
          { id: 'b', key: 1 },
          { id: 'a', key: 2 },
        ],
      },
    ],
  );
});

test('an upgrade gives roles, policies and allowing rules the views that their actions need', async () => {
  const { rows } = await upgradedAfter(
    `delete from policy_grants where policy_key = 'event_gate' and "grant" = 'Event:CanView'`,
    `insert into role_grants values ('gate_steward', 'Refund:CanCreate')`,
    `insert into special_rules
     select (select id from accounts limit 1), effect, 'urn:offertory:Group:*', '{CanUpdate}' from unnest('{allow,deny}'::text[]) effect`,
  );

  expect(
    await rows(
      `select "grant" from policy_grants where policy_key = 'event_gate'
       union select "grant" from role_grants where role_key = 'gate_steward' order by 1`,
    ),
  ).toEqual(
    ['Event:CanCheckIn', 'Event:CanView', 'Gift:CanView', 'Refund:CanCreate'].map((grant) => ({
      grant,
    })),
  );
  expect(
    await rows(`select actions from special_rules where resource like '%Group%' order by effect`),
  ).toEqual([{ actions: ['CanUpdate', 'CanView'] }, { actions: ['CanUpdate'] }]);
});
