import type { FastifyInstance } from 'fastify';
import { act, action, moveOn, setControls } from '../actions.ts';
import { messageControls } from '../message-controls.ts';
import { payByCard, returnUrlOf } from '../paystack/checkouts.ts';
import { payOut } from '../paystack/payouts.ts';
import { Refusal } from '../paystack/replies.ts';
import { pay } from '../paystack/transactions.ts';
import { dial, enter } from '../ussd.ts';
import type { Dialogue, Transaction, World } from '../world.ts';
import { checkoutPage } from './checkout-page.ts';
import { controlsPage } from './controls-page.ts';
import type { PadQuery } from './dial-pad.ts';
import { inboxPage } from './inbox-page.ts';
import { phonePage } from './phone-page.ts';

interface Visit {
  Body: Record<string, string | undefined>;
  Params: { accessCode: string };
  Querystring: PadQuery & { number?: string };
}

const SEE_OTHER = 303;

function checkoutAt(world: World, accessCode: string): Transaction {
  const found = world.transactions.find(({ checkout }) => checkout?.accessCode === accessCode);
  if (!found) throw new Refusal(404, 'The sandbox has no such checkout');
  return found;
}

export function pageRoutes(scope: FastifyInstance, world: World): void {
  const form = 'application/x-www-form-urlencoded';
  scope.addContentTypeParser(form, { parseAs: 'string' }, (_request, body, done) => {
    done(null, Object.fromEntries(new URLSearchParams(body.toString())));
  });
  scope.addHook('onRequest', (request, reply, done) => {
    if (request.method === 'GET') reply.type('text/html; charset=utf-8');
    reply.header('cache-control', 'no-store');
    done();
  });

  scope.get('/', () => controlsPage(world));
  scope.post<Visit>('/controls', ({ body }, reply) => {
    const { fault: kind, path, times, delayMs, webhooks, savedCards, refunds, refundPayer } = body;
    const faults = kind ? [{ kind, path, times: times ? Number(times) : null }] : [];
    setControls(world, {
      faults,
      webhooks,
      charges: body.charges,
      savedCards,
      refunds,
      refundPayer,
      delayMs: Number(delayMs),
      ...messageControls.parse(body),
    });
    return reply.redirect(scope.prefix, SEE_OTHER);
  });
  scope.post<Visit>('/refund', async ({ body }, reply) => {
    await act(world, body.reference ?? '', 'refund');
    return reply.redirect(scope.prefix, SEE_OTHER);
  });

  scope.post<Visit>('/dispute', async ({ body }, reply) => {
    await act(world, body.reference ?? '', 'dispute');
    return reply.redirect(scope.prefix, SEE_OTHER);
  });

  scope.post<Visit>('/payouts', ({ body }, reply) => {
    payOut(world, { status: body.status, shortBy: Number(body.shortBy ?? 0) });
    return reply.redirect(scope.prefix, SEE_OTHER);
  });

  scope.post<Visit>('/move', async ({ body }, reply) => {
    await moveOn(world, body);
    return reply.redirect(scope.prefix, SEE_OTHER);
  });

  scope.get('/inbox', () => inboxPage(world));

  scope.get<Visit>('/phone', ({ query }) => phonePage(world, query));
  const showing = ({ id, msisdn }: Dialogue): string =>
    `${scope.prefix}/phone?number=${msisdn}&session=${id}`;
  scope.post<Visit>('/phone/dial', async ({ body }, reply) => {
    const dialogue = await dial(world, body.from ?? '', body.text || (world.ussd?.code ?? ''));
    return reply.redirect(showing(dialogue), SEE_OTHER);
  });
  scope.post<Visit>('/phone/enter', async ({ body }, reply) =>
    reply.redirect(showing(await enter(world, body.session ?? '', body.text ?? '')), SEE_OTHER),
  );
  scope.post<Visit>('/phone', async ({ body, url }, reply) => {
    await act(world, body.reference ?? '', action.parse(body.action));
    return reply.redirect(url, SEE_OTHER);
  });

  scope.get<Visit>('/checkout/:accessCode', ({ params }) =>
    checkoutPage(checkoutAt(world, params.accessCode)),
  );
  scope.post<Visit>('/checkout/:accessCode', async ({ params, body, url }, reply) => {
    const transaction = checkoutAt(world, params.accessCode);
    if (body.wallet) await pay(world, transaction, { channel: 'mobile_money' });
    else await payByCard(world, transaction, body.card ?? '');
    const next = transaction.paidAt === null ? null : returnUrlOf(transaction);
    return reply.redirect(next ?? url, SEE_OTHER);
  });
}
