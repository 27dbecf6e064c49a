import { once } from 'node:events';
import { connect } from 'node:net';
import v8 from 'node:v8';
import { expect, onTestFinished, vi } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { HEAP_BYTES } from '#server/imports/members/roll-index.ts';
import {
  formOf,
  MEMBER_EMAIL,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
  photo,
} from '#server/testing/test-accounts.ts';
import { test, UPLOADS } from '#server/testing/test-roll.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { HEAVY_WORK, runHeavy, acquireSlot, SHARES } from './heavy-work.ts';

/** Takes all the room of a kind and every place in its line, until the result is called. */
async function fill(kind) {
  const { capacity, mostWaiting } = HEAVY_WORK[kind];
  const release = await acquireSlot(kind, { size: capacity, background: true });
  const waiting = Array.from({ length: mostWaiting }, () => runHeavy(kind, async () => undefined));
  const free = vi.fn(async () => {
    if (free.mock.calls.length === 1) release();
    await Promise.all(waiting);
  });
  onTestFinished(free);
  return free;
}

test('work takes turns in order, a failure frees its turn, and only a sweeper waits past the limit', async () => {
  const steps = [];
  const work = (name) => async () => {
    steps.push(`${name} starts`);
    await new Promise(setImmediate);
    steps.push(`${name} ends`);
    if (name === 'a') throw new Error('No');
  };
  const results = await Promise.allSettled([
    ...['a', 'b', 'c', 'd', 'refused'].map((name) => runHeavy('spreadsheet', work(name))),
    runHeavy('spreadsheet', work('sweeper'), { background: true }),
  ]);
  expect(steps).toEqual(
    ['a', 'b', 'c', 'd', 'sweeper'].flatMap((name) => [`${name} starts`, `${name} ends`]),
  );
  expect(results[4].reason.body.code).toBe('unavailable');
});

test.for(['upload', 'picture', 'spreadsheet', 'pdf', 'export', 'password'])(
  'with the line for a %s full, that work alone is refused, and gifts go on',
  async (kind, { app, office, roll, users }) => {
    const picture = await photo();
    const [person] = await roll.find('');
    const asks = {
      picture: () =>
        office.as('grace').put('auth/profile', formOf({}, ['avatar', 'a.jpg', picture])),
      spreadsheet: () => roll.upload('Name\nAma Zed'),
      pdf: () =>
        roll.grace.get(`church/roll/${person._id}/statement?from=2026-01-01&to=2026-12-31`),
      export: () => roll.grace.get('church/roll/export/all?format=xlsx'),
      password: () => users.login(MEMBER_EMAIL),
    };
    const free = await fill(kind);
    const refused = kind === 'upload' ? ['picture', 'spreadsheet'] : [kind];
    for (const [name, ask] of Object.entries(asks)) {
      const { status, headers } = await ask();
      expect([name, status, headers.has('retry-after')]).toEqual(
        refused.includes(name) ? [name, 503, true] : [name, 200, false],
      );
    }
    await app.give(app.gift());
    await free();
    for (const name of refused) await ok(asks[name]());
  },
);

test("one member's 100 statements take one place in the line, and nothing is read for those that wait", async ({
  app,
  users,
}) => {
  const [greedy, other] = [await users.signIn('member'), await users.signIn('member2')];
  const made = () => app.count("audit_entries where action = 'account.statement_made'");
  const release = vi.fn(await acquireSlot('pdf', { background: true }));
  onTestFinished(() => release.mock.calls.length === 0 && release());
  const statuses = [];
  const asked = Array.from({ length: 100 }, async () =>
    statuses.push((await greedy.get('member/statement')).status),
  );
  const taken = SHARES.file.capacity + SHARES.file.mostWaiting;
  await eventually(() => expect(statuses).toEqual(Array(100 - taken).fill(503)));
  await eventually(async () => expect(await made()).toBe(1));

  await app.give(app.gift());
  const beside = other.get('member/statement');
  await eventually(async () => expect(await made()).toBe(2));
  release();
  await ok(beside);
  expect(statuses.length).toBeLessThan(100);
  await Promise.all(asked);
  expect(statuses.filter((status) => status === 200)).toHaveLength(taken);
});

test("one address's sign-ins take a few places in the line, and leave the rest to others", async ({
  app,
  users,
}) => {
  const release = vi.fn(await acquireSlot('password', { size: HEAVY_WORK.password.capacity }));
  onTestFinished(() => release.mock.calls.length === 0 && release());
  const begun = () => app.count("budgets where key like 'sign-in:%'");
  const crowd = Array.from({ length: 10 }, (_, at) => users.login(`nobody${at}@example.org`));
  await eventually(async () => expect(await begun()).toBe(SHARES.password.capacity));
  const elsewhere = users
    .bearing(undefined, { 'x-forwarded-for': '198.51.100.7' })
    .post('auth/login', { username: MEMBER_EMAIL, password: PASSWORD });
  await eventually(async () => expect(await begun()).toBe(SHARES.password.capacity + 1));
  release();
  await ok(elsewhere);
  expect(await Promise.all(crowd.map(outcome))).toEqual(Array(10).fill('invalid_credentials'));
});

test('an import waits for its turn and is then saved', async ({ app, roll }) => {
  const { _id } = await ok(roll.upload('Name\nAma Zed'));
  await ok(roll.grace.post(`${UPLOADS}/${_id}/import`));
  const free = await fill('spreadsheet');
  const sweeping = app.sweep();
  expect(await outcome(roll.grace.get(`${UPLOADS}/${_id}/problems`))).toBe('unavailable');
  await free();
  await sweeping;
  expect(await roll.find('zed')).toHaveLength(1);
});

test('rows and the members that they match must fit in the heap, however long the rest of the roll is', async ({
  roll,
}) => {
  const fileOf = (count) =>
    ['Member number,Name', ...Array.from({ length: count }, (_, at) => `Z${at},Ama Zed${at}`)].join(
      '\n',
    );
  await roll.load(fileOf(100));
  const heap_size_limit = HEAP_BYTES.spare + 45 * (HEAP_BYTES.row + HEAP_BYTES.entry);
  const heap = vi.spyOn(v8, 'getHeapStatistics').mockReturnValue({ heap_size_limit });
  onTestFinished(() => heap.mockRestore());
  expect(await outcome(roll.upload(fileOf(60)))).toBe('spreadsheet_exceeds_memory');
  expect((await ok(roll.upload(fileOf(30)))).counts.unchanged).toBe(30);
});

/** A registration with a photo, to be sent a piece at a time. */
async function startUpload(app, bytes) {
  const content = Buffer.concat([await photo(), Buffer.alloc(bytes)]);
  const fields = {
    name: 'Ama Zed',
    email: 'ama@example.org',
    password: NEW_PASSWORD,
    consent: true,
    church_id: app.grace._id,
  };
  const encoded = new Response(formOf(fields, ['avatar', 'a.jpg', content]));
  const body = Buffer.from(await encoded.arrayBuffer());
  const socket = connect(Number(new URL(app.origin).port), '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  const head = [
    'POST /api/v2/auth/register HTTP/1.1',
    'host: localhost',
    'expect: 100-continue',
    `content-type: ${encoded.headers.get('content-type')}`,
    `content-length: ${body.length}`,
  ];
  socket.write(`${head.join('\r\n')}\r\n\r\n`);
  await once(socket, 'data');
  let sent = 0;
  async function send(count) {
    const piece = body.subarray(sent, (sent += count));
    await new Promise((resolve) => socket.write(piece, resolve));
    // By the time that another request is answered, the server has read what came before it.
    await app.get('regions');
  }
  return { socket, send, answer: once(socket, 'data').then(String, () => '') };
}

function fakeMinutes() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  return () => vi.advanceTimersByTime(MINUTE_MS);
}

test('an upload that takes minutes arrives, and one that stops is cut with its cause', async ({
  app,
}) => {
  const passMinute = fakeMinutes();
  const slow = await startUpload(app, 500_000);
  for (let minute = 0; minute < 5; minute += 1) {
    await slow.send(100_000);
    passMinute();
  }
  await slow.send(100_000);
  expect(await slow.answer).toMatch(/^HTTP\/1.1 200/);

  const stalled = await startUpload(app, 500_000);
  await stalled.send(100_000);
  passMinute();
  passMinute();
  expect(await stalled.answer).toMatch(/^HTTP\/1.1 408.*offertory-api.*"code":"request_timeout"/s);
});

test('an upload that finds no room can be sent to its end, and is then told to come back', async ({
  app,
}) => {
  await fill('upload');
  const { send, answer } = await startUpload(app, 20_000_000);
  await send(Infinity);
  expect(await answer).toMatch(/^HTTP\/1.1 503/);
});

test('an upload that is given up halfway frees its room', async ({ app }) => {
  const { socket, send } = await startUpload(app, 500_000);
  await send(100_000);
  const takeAll = async () => (await acquireSlot('upload', { size: HEAVY_WORK.upload.capacity }))();
  await expect(takeAll()).rejects.toThrow('not ready');
  socket.destroy();
  await eventually(takeAll);
});
