import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { expect, test as base } from 'vitest';
import { act, setControls } from '#sandbox/actions.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { allSweepers, INTEGRITY_CHECKS, seedReferenceData, withPurposes } from '#server/app.ts';
import { withSandbox } from '#server/cli/demo.ts';
import { seedChurches } from '#server/demo/seed-churches.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { createConfig, createProviders } from '#server/platform/configure.ts';
import { inTransaction } from '#server/platform/context.ts';
import { EVERYTHING, offendersIn, runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { sqlStatement } from '#server/platform/db/statement.ts';
import { readSettings } from '#server/platform/environment.ts';
import { linkSecretOf } from '#server/platform/gift-links.ts';
import { randomIds } from '#server/platform/ids.ts';
import { openEngine } from './test-engine.ts';

export const PUBLIC_URL = 'https://give.example.org';
export const WALLET = '0551234987';
const SUNDAY_MORNING = '2027-01-03T09:41:00Z';

/** Every test ends with the ledger check, so its rules are first asked in one planned statement. */
const anyRuleBroken = sqlStatement([], () => {
  const rules = INTEGRITY_CHECKS.map((check) => sql`exists (${offendersIn(EVERYTHING, check)})`);
  return sql`select ${sql.join(rules, sql` or `)} as broken`;
});

/** Each of these makes work for those after it, so one sweep in this order takes a gift from due to told. */
const SWEPT_FIRST = [
  'clock',
  'reconciliation',
  'attempts',
  'watched payments',
  'plans',
  'saved cards',
  'periods',
  'lapses',
  'bookings',
  'reminders',
  'pushes',
  'messages',
  'message results',
  'refunds',
  'unreported refunds',
  'disputes',
  'settlements',
  'subaccounts',
  'roll-ups',
  'giver marks',
  'sign-ins',
  'contact changes',
  'retention',
  'errors',
  'ledger check',
  'imports',
];

function rankOf({ name }) {
  const rank = SWEPT_FIRST.findIndex((first) => name.startsWith(first));
  return rank < 0 ? SWEPT_FIRST.length : rank;
}

/** The whole server, over HTTP, with the sandbox over the wire. Only its clock is not real. */
export async function startApp({ database, startFrom, serve }) {
  let now = new Date(SUNDAY_MORNING);
  const clock = { now: () => now };

  const sandbox = await startSandbox({ now: clock.now });
  const settings = withSandbox(readSettings({ TRUSTED_PROXIES: 'loopback' }), PUBLIC_URL, sandbox);
  const { db } = database;
  const config = createConfig(settings);
  const { ctx, origin, logs, settle } = await serve(
    withPurposes({ db, clock, ids: randomIds, config }),
  );
  ctx.providers = createProviders(settings, ctx.log);
  await startFrom('churches', () =>
    inTransaction(ctx, async (tx) => {
      await seedReferenceData(tx);
      await seedChurches(tx);
      // Tests count the files that are left, so they start with none.
      await tx.db.execute(sql`update churches set logo_id = null`);
      await tx.db.execute(sql`delete from uploads`);
    }),
  );

  const { world } = sandbox;
  world.webhookUrl = `${origin}/api/v2/webhooks/paystack`;

  async function call(method, path, body, headers = {}) {
    const response = await fetch(`${origin}/api/v2/${path}`, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const get = (path, headers?) => call('GET', path, undefined, headers);
  const post = (path, body?, headers?) => call('POST', path, body, headers);
  const rows = async (query) => (await db.execute(sql.raw(query))).rows;
  const grace = (await get('church/verify/GRACE')).body;
  const typeId = (name) => grace.offering_types.find((type) => type.name === name)._id;

  return {
    ctx,
    database,
    settings,
    sandbox,
    world,
    origin,
    logs,
    grace,
    get,
    post,
    rows,
    typeId,
    count: async (from) => (await rows(`select count(*) as found from ${from}`))[0].found,
    /** A request for 50.00 of tithe to GRACE from a wallet, with whatever is changed. */
    gift: (changes = {}) => ({
      gift_id: randomUUID(),
      church_id: grace._id,
      currency: 'GHS',
      lines: [{ offering_type_id: typeId('Tithe'), amount_minor: 5000 }],
      cover_fee: false,
      method: { kind: 'mobile_money', phone: WALLET, network: 'mtn' },
      attempt: 1,
      giver_present: true,
      tapped_at: now.toISOString(),
      ...changes,
    }),
    /** Lines from amounts by the name of their type. */
    lines: (amounts) =>
      Object.entries(amounts).map(([name, amount_minor]) => ({
        offering_type_id: typeId(name),
        amount_minor,
      })),
    async give(request, headers?) {
      const { status, body } = await post('give/initialize', request, headers);
      expect(status, body.message).toBe(200);
      return body;
    },
    /** A gift as its giver sees it, once the sweeper has asked the gateway for her. */
    async verify({ reference }) {
      const asked = { reference, secret: linkSecretOf(config, reference) };
      await post('give/verify', asked);
      await sweepWatched(ctx);
      return (await post('give/verify', asked)).body;
    },
    /** Pays, sends a code or cancels, as someone who has the gift's link. */
    byLink: ({ reference }, action, body?, headers?) =>
      post(
        `give/${reference}/${action}`,
        { ...body, secret: linkSecretOf(config, reference) },
        headers,
      ),
    /** What our own tables say, without asking the gateway. */
    statusOf: async ({ _id }) =>
      (await rows(`select status from gifts where id = '${_id}'`))[0].status,
    /** Acts at the gateway, on the attempt that a state names. */
    act: ({ reference, attempt }, what, takings?) =>
      act(world, `${reference}-${attempt}`, what, takings),
    control: (controls) => setControls(world, controls),
    /** The ledger's balance for each account, and each offering type within it. */
    async balances() {
      const found = await rows(`
        select concat_ws(' ', account, t.names->>'en') as name, sum(amount_minor)::bigint as minor
        from ledger_lines l left join offering_types t on t.id = l.offering_type_id group by 1`);
      return Object.fromEntries(found.map(({ name, minor }) => [name, minor]));
    },
    setTime(instant) {
      now = new Date(instant);
    },
    pass(ms) {
      now = new Date(now.getTime() + ms);
    },
    async sweep() {
      for (const sweeper of allSweepers(ctx).sort((a, b) => rankOf(a) - rankOf(b)))
        await sweeper.run();
    },
    async brokenRules() {
      if (!(await anyRuleBroken(db, {}))[0].broken) return [];
      return (await runIntegrityChecks(db, INTEGRITY_CHECKS))
        .filter((each) => each.offenderCount > 0)
        .map((each) => each.rule);
    },
    startFrom,
    close: () => sandbox.close().then(settle),
  };
}

let sharedEngine;

/** Gives each test a fresh `app`. Whatever the test did, the books must agree after it. */
export const test = base.extend({
  // Vitest sets this up anew for each `test` that extends this one, so they share it by hand.
  workerEngine: [
    async ({}, use) => {
      const engine = await (sharedEngine ??= openEngine());
      await use(engine);
      if (!sharedEngine) return;
      sharedEngine = undefined;
      await engine.close();
    },
    { scope: 'worker' },
  ],
  engine: [
    async ({ workerEngine }, use) => {
      await use(workerEngine);
      await workerEngine.tidy();
    },
    { scope: 'file' },
  ],
  app: async ({ engine }, use) => {
    const app = await startApp(engine);
    await use(app);
    await app.close();
    expect(await app.brokenRules()).toEqual([]);
  },
});
