import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { act } from '#sandbox/actions.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import { findPostgres } from '../../scripts/setup/programs.ts';
import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';
import { expect, PASSWORD, test as base } from './accounts.ts';
import { startNetwork } from './network.ts';

/** For a test that sets up an installation of its own, in place of using its worker's demo. */
export const test = base.extend({
  /** An empty PostgreSQL and outside providers, with the settings that name them. Nothing of ours runs yet. */
  site: async ({}, use) => {
    base.skip(!findPostgres(), 'PostgreSQL is not installed');
    const folder = mkdtempSync(path.join(tmpdir(), 'offertory-site-'));
    const postgres = startThrowAwayPostgres();
    const providers = await startSandbox();
    const { world } = providers;
    const PORT = await freePort();
    const network = await startNetwork(PORT);
    const origin = `http://127.0.0.1:${PORT}`;
    const settings = {
      PORT,
      PUBLIC_URL: network.origin,
      DATABASE_URL: `${postgres.url}/postgres`,
      PAYSTACK_SECRET_KEY: world.secretKey,
      PAYSTACK_BASE_URL: providers.paystackUrl,
      ARKESEL_API_KEY: world.smsKey,
      SMS_SENDER: 'Offertory',
      ARKESEL_BASE_URL: providers.arkeselUrl,
      SMTP_URL: providers.smtpUrl,
    };
    world.webhookUrl = `${origin}/api/v2/webhooks/paystack`;
    const started = [];
    await use({
      settings,
      network,
      world,
      folder,
      async start(command, more = {}) {
        const server = runOffertory([command], folder, { ...settings, ...more });
        started.push(server);
        await server.ready();
        return server;
      },
      /** Runs a command that must succeed, and gives what it printed. */
      async run(...words) {
        const { code, output } = await runOffertory(words, folder, settings).ended;
        expect(code, output).toBe(0);
        return output;
      },
      /** Calls the API past the phone's network, as one of the demo's logins. */
      async signIn(username) {
        const login = `${username === 'admin@example.org' ? 'admin/' : ''}auth/login`;
        const session = await callerAt(origin)('POST', login, { username, password: PASSWORD });
        return callerAt(origin, session.access_token);
      },
    });
    network.close();
    await Promise.all(started.map((server) => server.stop('SIGKILL')));
    await providers.close();
    postgres.stop();
    rmSync(folder, { recursive: true });
  },

  network: ({ site }, use) => use(site.network),

  sandbox: ({ site: { world } }, use) =>
    use({
      charges: async () => world.transactions,
      mail: async () => world.mail,
      smsTo: async (wallet) =>
        world.sms
          .filter((sms) => sms.recipient.endsWith(wallet.slice(1)))
          .map((sms) => sms.message),
      answer: (action) => act(world, world.transactions.at(-1).reference, action),
    }),
});
