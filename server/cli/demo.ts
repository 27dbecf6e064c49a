import { mkdir } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { FastifyInstance } from 'fastify';
import { paystackWebhook, ussdWebhook } from '#common/payments/api/webhooks.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { setHistory } from '#sandbox/paystack/history.ts';
import { SANDBOX_PATH, startSandbox, type Sandbox } from '#sandbox/start-sandbox.ts';
import { DEMO_LOGINS, DEMO_PASSWORD, DEMO_SIGNING_PIN } from '#server/demo/logins.ts';
import { readPastPayments } from '#server/demo/past-gateway.ts';
import { seedDemo } from '#server/demo/seed-demo.ts';
import { createConfig, type ServerSettings } from '#server/platform/configure.ts';
import type { Config } from '#server/platform/context.ts';
import { openDatabase } from '#server/platform/db/open-database.ts';
import { isLiveKey, type Settings } from '#server/platform/environment.ts';
import { claimDatabase } from '#server/platform/installation/claim-database.ts';
import { createLog } from '#server/platform/log.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { runUntilStopped } from './lifetime.ts';
import { runServer } from './run-server.ts';

/** A payout made on the controls page should show while its maker is still looking. */
const SANDBOX_POLL_MS = 5 * SECOND_MS;
/** Invented. On a real network it is nobody's, or somebody else's. */
const DEMO_USSD_CODE = '*000*77#';

/** Each provider is the sandbox's, unless its address is set. */
export function withSandbox(
  settings: Settings,
  publicUrl: string,
  sandbox: Sandbox,
): ServerSettings {
  const { world } = sandbox;
  return {
    ...settings,
    PUBLIC_URL: publicUrl,
    APP_SECRET: settings.APP_SECRET ?? 'the demo keeps no secrets',
    PAYSTACK_SECRET_KEY: world.secretKey,
    PAYSTACK_BASE_URL: settings.PAYSTACK_BASE_URL ?? sandbox.paystackUrl,
    ARKESEL_API_KEY: (settings.ARKESEL_BASE_URL && settings.ARKESEL_API_KEY) ?? world.smsKey,
    ARKESEL_BASE_URL: settings.ARKESEL_BASE_URL ?? sandbox.arkeselUrl,
    SMS_SENDER: settings.SMS_SENDER ?? 'Offertory',
    USSD_CODE: settings.USSD_CODE === undefined ? DEMO_USSD_CODE : settings.USSD_CODE,
    USSD_SECRET: settings.USSD_SECRET ?? 'sandbox-ussd-secret',
    SMTP_URL: settings.SMTP_URL ?? sandbox.smtpUrl,
    PUSH_SERVICES: [...settings.PUSH_SERVICES, sandbox.pushUrl],
  };
}

/** Starts the sandbox on the records that the demo keeps, and gives the settings that reach it. */
export async function startDemoProviders(
  given: Settings,
): Promise<{ sandbox: Sandbox; settings: ServerSettings }> {
  const publicUrl = given.PUBLIC_URL ?? `http://localhost:${given.PORT}`;
  await mkdir(given.DATA_DIR, { recursive: true });
  const sandbox = await startSandbox({
    secretKey: given.PAYSTACK_SECRET_KEY,
    pagesOrigin: publicUrl,
    recordsFile: path.join(given.DATA_DIR, 'sandbox.json'),
  });
  return { sandbox, settings: withSandbox(given, publicUrl, sandbox) };
}

/** The sandbox's pages share the app's port, so that one address reaches the whole demo. */
function connectSandbox(server: FastifyInstance, sandbox: Sandbox, { ussd }: Config): void {
  for (const url of [SANDBOX_PATH, `${SANDBOX_PATH}/*`]) {
    server.route({
      method: ['GET', 'POST', 'PUT'],
      url,
      schema: { hide: true },
      helmet: false,
      onRequest: (request, reply) => {
        reply.hijack();
        sandbox.handle(request.raw, reply.raw);
      },
      handler: () => undefined,
    });
  }
  server.addHook('onListen', (done) => {
    const { address, family, port } = server.server.address() as AddressInfo;
    const own = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address;
    const host = family === 'IPv6' ? `[${own}]` : own;
    const api = `http://${host}:${port}${API_BASE}`;
    sandbox.world.webhookUrl = `${api}/${paystackWebhook.path}`;
    sandbox.world.ussd = ussd && {
      code: ussd.code,
      url: `${api}/${ussdWebhook.path.replace(':secret', ussd.secret)}`,
    };
    done();
  });
}

function welcome(url: string): string {
  return `
  Offertory demo. No money moves, and every church, person and gift in it is invented.

    Give          ${url}/give?church=GRACE
    Phone         ${url}${SANDBOX_PATH}/phone    approve prompts, read SMS, dial USSD
    Inbox         ${url}${SANDBOX_PATH}/inbox
    Controls      ${url}${SANDBOX_PATH}          count charges, make providers fail

  Giving needs no login. To sign in, open ${url}/auth/login and tap a role, or use
  the password ${DEMO_PASSWORD} with one of these:

${DEMO_LOGINS.map(({ username }) => `    ${username}`).join('\n')}

  To confirm a count on the counter's phone, the signing PIN of grace is ${DEMO_SIGNING_PIN}.

  Press Ctrl+C to stop.
`;
}

export async function demo(given: Settings): Promise<void> {
  if (isLiveKey(given.PAYSTACK_SECRET_KEY)) {
    throw new OperatorError(
      'The demo refuses a live PAYSTACK_SECRET_KEY. Unset it, or use "serve".',
    );
  }
  const log = createLog(given.LOG_LEVEL ?? 'warn');
  await runUntilStopped(log, async (lifetime) => {
    console.log('Preparing the demo…');
    const database = await openDatabase(given, log);
    lifetime.onEnd(() => database.close());
    await claimDatabase(database, 'demo');

    const { sandbox, settings } = await startDemoProviders(given);
    lifetime.onEnd(() => sandbox.close());

    const sandboxUrl = given.PAYSTACK_BASE_URL === undefined ? SANDBOX_PATH : null;
    await runServer(lifetime, {
      settings,
      config: {
        ...createConfig(settings),
        demo: true,
        demoLogins: DEMO_LOGINS,
        sandboxUrl,
        ...(sandboxUrl && { settlementPollMs: SANDBOX_POLL_MS }),
      },
      database,
      log,
      async prepare(ctx, server) {
        connectSandbox(server, sandbox, ctx.config);
        await seedDemo(ctx);
        setHistory(sandbox.world, await readPastPayments(ctx.db));
      },
    });
    console.log(welcome(settings.PUBLIC_URL));
  });
}
