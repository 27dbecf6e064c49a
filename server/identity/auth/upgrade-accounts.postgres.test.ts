import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { inspectBackup, restoreBackup } from '#server/backup/restore-backup.ts';
import { migrate } from '#server/platform/db/migrate.ts';
import { randomIds } from '#server/platform/ids.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { digest } from '#server/platform/tokens.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { PASSWORD } from '#server/testing/test-accounts.ts';
import { openEmptyDatabase } from '#server/testing/test-database.ts';
import { acceptInvitation } from './answer-invitation.ts';

const BEFORE_INVITATIONS = 2;

async function emptyDatabase() {
  const database = await openEmptyDatabase();
  onTestFinished(() => database.close());
  return {
    database,
    db: database.db,
    rows: async (query) => (await database.db.execute(sql.raw(query))).rows,
  };
}

test('an invitation that was open before the upgrade is accepted by its link', async () => {
  const { database, db, rows } = await emptyDatabase();
  const { backup } = recordedReleases()[0];
  await restoreBackup(database, backup, await inspectBackup(backup));
  const [open, ...others] = await rows(
    `select i.id, recipient, role, expires_at::text from invitations i`,
  );
  expect([open, others]).toMatchObject([{ recipient: 'invited@example.org', role: 'counter' }, []]);

  // The backup has only the hash of its link.
  const links = await rows(
    `update challenges set token_hash = '${digest('link')}' where invitation_id = '${String(open.id)}' returning id`,
  );
  expect(links).toHaveLength(1);
  const clock = { now: () => new Date(new Date(open.expires_at).getTime() - 1) };
  await acceptInvitation({ db, clock, ids: randomIds }, 'link', PASSWORD, {
    address: '127.0.0.1',
    language: 'en',
  });
  expect(
    await rows(
      `select status, role_key from accounts join account_roles on account_id = id where email = 'invited@example.org'`,
    ),
  ).toEqual([{ status: 'active', role_key: 'counter' }]);
});

test.for([
  ['a demo', 'demo', false, [false, false]],
  ['an installation that never chose', 'real', false, [true, true]],
  ['one whose admin turned it off', 'real', true, [false, true]],
])('MFA after the upgrade of %s', async ([, kind, turnedOff, required]) => {
  const { database, db, rows } = await emptyDatabase();
  await migrate(database, BEFORE_INVITATIONS);
  await rows(`insert into settings (name, value) values ('origin', '{"kind": "${String(kind)}"}'),
    ('security_settings', '{"require_admin_mfa": false, "idle_timeout": 9}')`);
  await rows(`insert into audit_entries (id, at, action, subject_id, before, after) values ('${randomUUID()}', now(),
    'setting.changed', 'security_settings', '{"require_admin_mfa": ${String(turnedOff)}}', '{"require_admin_mfa": false}')`);
  await migrate(database);
  expect(await readSetting(db, 'security_settings')).toMatchObject({
    require_admin_mfa: required[0],
    require_staff_mfa: required[1],
    idle_timeout: 9,
  });
});
