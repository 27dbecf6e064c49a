import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { TLSSocket } from 'node:tls';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { passBothWays, startRelay } from '#server/testing/postgres-relay.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { createPostgresUrl, silent } from '#server/testing/test-database.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { runIntegrityChecks } from './integrity.ts';
import { isDatabaseUnavailable } from './is-unavailable.ts';
import { openPostgres } from './open-postgres.ts';

const QUICK_SILENCE_MS = 500;
/** How PostgreSQL says that it is ready for a query, outside a transaction. */
const READY = Buffer.from('Z\0\0\0\u0005I');

async function open(url, silenceMs?) {
  const database = await openPostgres(url, silent, silenceMs);
  onTestFinished(() => database.close());
  return database;
}
const transact = ({ db }) => db.transaction((tx) => tx.execute(sql`select 1`));
const fateOf = (work) => work.then(() => 'answered', isDatabaseUnavailable);

test('a connection that breaks as its transaction begins goes back to the pool', async () => {
  let breaks = false;
  const { url } = await startRelay((client, backend) => {
    client.on('data', (chunk) => breaks && chunk.includes('begin') && client.destroy());
    passBothWays(client, backend);
  });
  const database = await open(url);
  breaks = true;
  for (let round = 0; round < 3; round += 1) expect(await fateOf(transact(database))).toBe(true);
  breaks = false;
  await transact(database);
  await expect.poll(() => database.connections().busy).toBe(0);
});

test.for(['its connections are dropped without a word', 'it answers nobody'])(
  'when %s, queries fail as unavailable, and the pool and the listener recover',
  async (fault) => {
    const clients = [];
    let frozen = false;
    const { url } = await startRelay((client, backend) => {
      clients.push(client);
      if (!frozen) passBothWays(client, backend);
    });
    const database = await open(url, QUICK_SILENCE_MS);
    const heard = [];
    onTestFinished(await database.listen('news', (payload) => heard.push(payload)));

    frozen = fault === 'it answers nobody';
    for (const client of clients) client.unpipe().resume();
    const stuck = [transact(database), database.db.execute(sql`select 1`)];
    expect(await Promise.all(stuck.map(fateOf))).toEqual([true, true]);

    frozen = false;
    await eventually(async () => {
      await database.db.transaction((tx) => tx.execute(sql`select pg_notify('news', 'back')`));
      expect(heard).toEqual(expect.arrayContaining([null, 'back']));
    });
    await expect.poll(() => database.connections().busy).toBe(0);
  },
);

test('a query that is only slow is left to finish', async () => {
  const { db } = await open(await createPostgresUrl(), 2 * QUICK_SILENCE_MS);
  expect(await fateOf(db.execute(sql`select pg_sleep(3.5)`))).toBe('answered');
});

test('a pooler in transaction mode is refused at the start, with the mend', async () => {
  const idle = [];
  const { url } = await startRelay((client, own) => {
    let lent;
    function borrow(backend) {
      lent = backend.on('data', function answer(chunk) {
        if (chunk.subarray(-READY.length).equals(READY)) {
          idle.push(backend.off('data', answer));
          lent = undefined;
        }
        client.write(chunk);
      });
    }
    borrow(own);
    client.on('data', (chunk) => {
      if (!lent) borrow(idle.pop());
      lent.write(chunk);
    });
  });
  await expect(open(url)).rejects.toThrow(/pooler in transaction mode.*"-pooler"/s);
});

test("a certificate from the provider's own authority is refused with a mend that works", async () => {
  const folder = tempFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert';
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'pipe' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(path.join(folder, name)));
  const { url } = await startRelay((client, backend) =>
    client.once('data', () => {
      client.write('S');
      const secure = new TLSSocket(client, { isServer: true, key, cert });
      passBothWays(
        secure.on('error', () => undefined),
        backend,
      );
    }),
  );
  await expect(open(`${url}?sslmode=require`)).rejects.toThrow('?sslmode=verify-full&sslrootcert=');
  await transact(await open(`${url}?sslmode=verify-full&sslrootcert=${path.join(folder, 'cert')}`));
});

test("the ledger check outlasts the database's statement_timeout", async () => {
  const { db } = await open(`${await createPostgresUrl()}?statement_timeout=1000`);
  const slow = { rule: 'Slow', offenders: sql`select 'x' as offender from pg_sleep(1.2)` };
  expect(await runIntegrityChecks(db, [slow])).toMatchObject([{ offenderCount: 1 }]);
});
