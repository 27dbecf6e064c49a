import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  fastify,
  type FastifyInstance,
  type InjectOptions,
  type LightMyRequestResponse,
} from 'fastify';
import { ZodError } from 'zod';
import { arkeselRoutes } from './arkesel.ts';
import { controlApi } from './control-api.ts';
import { keepRecords } from './keep-records.ts';
import { startMailServer } from './mail-server.ts';
import { pageRoutes } from './pages/routes.ts';
import { Refusal } from './paystack/replies.ts';
import { paystackRoutes } from './paystack/routes.ts';
import { pushRoutes } from './push.ts';
import { calmControls, type World } from './world.ts';

export const SANDBOX_PATH = '/sandbox';
export const SANDBOX_SECRET_KEY = 'sk_test_sandbox';

interface SandboxOptions {
  secretKey?: string;
  /** The origin at which browsers reach the pages, if another server passes them on. */
  pagesOrigin?: string;
  recordsFile?: string;
  now?: () => Date;
}

export interface Sandbox {
  world: World;
  paystackUrl: string;
  arkeselUrl: string;
  smtpUrl: string;
  pushUrl: string;
  /** Answers a request under `SANDBOX_PATH` that came to another server. */
  handle(request: IncomingMessage, response: ServerResponse): void;
  /** Answers a request under `SANDBOX_PATH` with no socket. */
  inject(request: InjectOptions): Promise<LightMyRequestResponse>;
  close(): Promise<void>;
}

const AREAS: Record<string, (scope: FastifyInstance, world: World) => void> = {
  '': pageRoutes,
  '/api': controlApi,
  '/paystack': paystackRoutes,
  '/arkesel': arkeselRoutes,
  '/push': pushRoutes,
};

/** Starts stand-ins for Paystack, Arkesel and a mail server, on free loopback ports. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const world: World = {
    transactions: [],
    history: [],
    refunds: [],
    subaccounts: [],
    payouts: [],
    disputes: [],
    sms: [],
    mail: [],
    pushes: [],
    calls: [],
    controls: calmControls(),
    secretKey: options.secretKey ?? SANDBOX_SECRET_KEY,
    smsKey: 'sandbox',
    webhookUrl: null,
    ussd: null,
    dialogues: [],
    pagesUrl: '',
    now: options.now ?? (() => new Date()),
  };
  const stopKeeping = options.recordsFile ? keepRecords(world, options.recordsFile) : undefined;

  const server = fastify({ forceCloseConnections: true });
  server.setErrorHandler((error, _request, reply) => {
    const refusal = error instanceof ZodError ? new Refusal(400, error.message) : error;
    if (!(refusal instanceof Refusal)) throw error;
    return reply.status(refusal.status).type('application/json').send(refusal.body);
  });
  for (const [path, addRoutes] of Object.entries(AREAS)) {
    await server.register(
      (scope, _options, done) => {
        addRoutes(scope, world);
        done();
      },
      { prefix: SANDBOX_PATH + path },
    );
  }
  const origin = await server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 });
  world.pagesUrl = (options.pagesOrigin ?? origin) + SANDBOX_PATH;
  const mailServer = await startMailServer(world);

  return {
    world,
    paystackUrl: `${origin}${SANDBOX_PATH}/paystack`,
    arkeselUrl: `${origin}${SANDBOX_PATH}/arkesel`,
    smtpUrl: mailServer.url,
    pushUrl: `${origin}${SANDBOX_PATH}/push`,
    handle: (request, response) => server.routing(request, response),
    inject: (request) => server.inject(request),
    async close() {
      world.webhookUrl = null;
      await Promise.all([server.close(), mailServer.close()]);
      stopKeeping?.();
    },
  };
}
