import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { act, setControls } from '#sandbox/actions.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { DEMO_PASSWORD as PASSWORD } from '#server/demo/logins.ts';
import { openEmbedded } from '#server/platform/db/open-embedded.ts';
import { clientOf, ok } from '#server/testing/api-client.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';
import { seededDemo } from '#server/testing/seeded-demo.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { freePort } from '../../scripts/setup/free-port.ts';

const REAL = {
  PUBLIC_URL: 'https://give.example.org',
  TRUSTED_PROXIES: 'none',
  APP_SECRET: 's'.repeat(32),
  PAYSTACK_SECRET_KEY: 'sk_test_x',
};
const PATIENTLY = { timeout: 60_000, interval: 200 };

const run = (args, cwd, settings?) => runOffertory(args, cwd, settings).ended;
const refusal = (text) => ({ code: 1, output: expect.stringMatching(text) });

async function start(command, cwd, settings) {
  const running = runOffertory([command], cwd, { PORT: await freePort(), ...settings });
  onTestFinished(() => running.stop('SIGKILL'));
  await running.ready();
  return running;
}

async function api(origin, at, body?) {
  const post = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await fetch(`${origin}/api/v2/${at}`, post)).json();
}

test('a command that cannot run says why, and creates nothing', async () => {
  const cwd = tempFolder();
  const live = { ...REAL, PAYSTACK_SECRET_KEY: 'sk_live_hush' };
  expect(await run(['serve'], cwd)).toEqual(
    refusal(/PUBLIC_URL.*APP_SECRET.*PAYSTACK_SECRET_KEY.*SMTP_URL/s),
  );
  expect(await run(['serve'], cwd, live)).toEqual(refusal(/live Paystack key needs PostgreSQL/));
  expect(await run(['demo'], cwd, live)).toEqual(refusal(/refuses a live/));
  for (const command of ['check-ledger', 'reconcile'])
    expect(await run([command], cwd)).toEqual(refusal(/no database/));
  expect(await run(['restore', 'nothing'], cwd)).toEqual(refusal(/nothing: there is no such file/));
  expect(await run(['backup'], cwd)).toEqual(refusal(/Usage: offertory backup FILE/));
  expect(await run(['dance'], cwd)).toEqual(refusal(/no command "dance"/));
  expect(await run(['import', 'gifts', 'a.csv'], cwd)).toEqual(
    refusal(/"gifts" cannot be imported/),
  );
  expect(await run(['import', 'churches', 'a.csv', '--dryrun'], cwd)).toEqual(
    refusal(/Usage: .*--dry-run/s),
  );
  expect(await run([], cwd)).toEqual(refusal(/Usage: offertory/));
  expect(readdirSync(cwd)).toEqual([]);
});

test('settings come from .env as Windows saves it, under the environment, and each bad one is named', async () => {
  const cwd = tempFolder();
  writeFileSync(
    path.join(cwd, '.env'),
    '\uFEFFPORT=eighty\r\n  \r\nSMTP_URL="hush"\rPUBLIC_URL=give.example.org\r\nPAYSTACK_RATE_LIMITS=chrge=5\r\n',
  );
  const { output } = await run(['serve'], cwd, { PORT: '80' });
  expect(output.match(/^ {2}\w+/gm).map((name) => name.trim())).toEqual([
    'PUBLIC_URL',
    'PAYSTACK_RATE_LIMITS',
    'SMTP_URL',
  ]);
  expect(output).not.toContain('hush');
  expect((await run(['serve'], cwd)).output).toContain('PORT: must be a whole number');
});

test('serve starts empty but for regions, logs JSON, and its database is closed to the demo', async () => {
  const cwd = tempFolder();
  const METRICS_TOKEN = 'm'.repeat(16);
  const server = await start('serve', cwd, { ...REAL, METRICS_TOKEN });
  const headers = { authorization: `Bearer ${METRICS_TOKEN}` };
  expect(await (await fetch(`${server.origin}/metrics`, { headers })).text()).toMatch(
    /sweeper_lag_seconds\{sweeper="attempts"\}.*offertory_database_up 1/s,
  );
  expect((await api(server.origin, 'regions')).total).toBe(16);
  expect((await api(server.origin, 'church-map')).total).toBe(0);
  expect(await api(server.origin, 'installation')).toMatchObject({
    demo: false,
    sandbox_url: null,
  });
  expect(await (await fetch(`${server.origin}/sandbox/phone`)).text()).not.toContain('Prompts');

  const { code, output } = await server.stop();
  expect(code).toBe(0);
  expect(
    output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toContain('Offertory is ready');
  expect(await run(['demo'], cwd)).toEqual(refusal(/did not create/));
});

test(
  'a demo on an outside gateway keeps its gifts through a kill, a stop and a restore',
  { timeout: 300_000 },
  async () => {
    const cwd = tempFolder();
    const gateway = await startSandbox({ secretKey: 'sk_test_outside' });
    onTestFinished(() => gateway.close());
    const { world } = gateway;
    const settings = {
      PAYSTACK_BASE_URL: gateway.paystackUrl,
      PAYSTACK_SECRET_KEY: world.secretKey,
    };

    cpSync(await seededDemo(), cwd, { recursive: true });
    // Seeding calls no gateway. The sweepers may have read its lists already.
    const seeding = JSON.parse(readFileSync(path.join(cwd, 'calls.json'), 'utf8'));
    expect(
      seeding.filter((call) => !/^GET \/(?:dispute|refund|transaction)\?from=/.test(call)),
    ).toEqual([]);
    let demo = await start('demo', cwd, settings);
    expect(await run(['check-ledger'], cwd)).toEqual(refusal(/Another Offertory process/));
    const church = await api(demo.origin, 'church/verify/GRACE');
    const gift = () => ({
      gift_id: randomUUID(),
      church_id: church._id,
      currency: 'GHS',
      lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 5000 }],
      method: { kind: 'mobile_money', phone: '0551234987' },
      giver_present: true,
    });

    // Killed after the gateway took the charge, and before its reply.
    setControls(world, { faults: [{ kind: 'hang', path: '/charge' }] });
    const interrupted = gift();
    const unanswered = api(demo.origin, 'give/initialize', interrupted).catch(() => 'cut');
    await vi.waitFor(() => expect(world.transactions).toHaveLength(1), PATIENTLY);
    await demo.stop('SIGKILL');
    expect(await unanswered).toBe('cut');
    await act(world, world.transactions[0].reference, 'approve');
    demo = await start('demo', cwd, settings);
    await vi.waitFor(
      async () =>
        expect((await api(demo.origin, 'give/initialize', interrupted)).status).toBe('success'),
      PATIENTLY,
    );
    expect(world.transactions).toHaveLength(1);

    // The outside gateway refunds and pays out what it took, and knows nothing of the history.
    const login = { username: 'grace@example.org', password: PASSWORD };
    const grace = clientOf(demo.origin, (await api(demo.origin, 'auth/login', login)).access_token);
    const { data: paid } = await ok(
      grace.get('church/transactions?status=success&method=mobile_money'),
    );
    const fresh = paid.find(({ reference }) =>
      world.transactions[0].reference.startsWith(reference),
    );
    const refund = ({ _id }) =>
      ok(
        grace.post(`church/transactions/${_id}/refund`, {
          refund_id: randomUUID(),
          amount_minor: 100,
          reason: 'A mistake',
        }),
      );
    expect((await refund(paid.at(-1))).failure).toBe('unknown_to_gateway');
    await refund(fresh);
    const [payout] = payOut(world);
    await ok(grace.post('church/settlements/refresh'));
    expect((await ok(grace.get(`church/settlements?q=${payout.id}`))).data).toMatchObject([
      { gift_count: 1, net_minor: 4802 },
    ]);

    // Told to stop while a request is waiting for the gateway.
    setControls(world, { delayMs: 1500 });
    const callsBefore = world.calls.length;
    const inFlight = api(demo.origin, 'give/initialize', gift());
    await vi.waitFor(
      () => expect(world.calls.slice(callsBefore)).toContain('POST /charge'),
      PATIENTLY,
    );
    expect((await demo.stop()).code).toBe(0);
    expect((await inFlight).next_step).toBe('approve_prompt');

    expect(await run(['serve'], cwd, REAL)).toEqual(refusal(/demo database/));
    expect((await run(['backup', 'copy'], cwd)).code).toBe(0);
    expect((await run(['restore', 'copy'], cwd, { DATA_DIR: 'second' })).code).toBe(0);
    expect(await run(['check-ledger'], cwd, { DATA_DIR: 'second' })).toEqual({
      code: 0,
      output: expect.stringContaining('The books agree'),
    });

    const restored = await openEmbedded(path.join(cwd, 'second'));
    const { rows } = await restored.executeSql(
      "select count(distinct date_trunc('month', gift_day)) as months from gifts",
    );
    expect(rows[0].months).toBeGreaterThanOrEqual(12);
    await restored.executeSql('update ledger_totals set amount_minor = amount_minor + 1');
    await restored.close();
    expect(await run(['check-ledger'], cwd, { DATA_DIR: 'second' })).toEqual(
      refusal(/BROKEN {2}Every church's totals/),
    );
  },
);
