import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '#server/platform/log.ts';
import { createPaystack } from './paystack.ts';

// Shapes that Paystack is reported to send, and that the sandbox does not.

async function paystackThat(respond, timeoutMs = 60_000) {
  const server = createServer((_request, response) => respond(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  return createPaystack({ baseUrl, secretKey: 'sk_test_x', timeoutMs, log: createLog('silent') });
}

const answering = (status, body) =>
  paystackThat((response) => response.writeHead(status).end(JSON.stringify(body)));
const paid = { status: 'success', id: 7, currency: 'GHS', amount: 5000 };

test.each([
  [
    'a success with few fields',
    200,
    { data: { ...paid, amount: '5000', fees: null } },
    {
      value: {
        progress: { state: 'paid', receipt: { requestedMinor: 5000, feeMinor: 0, paidAt: null } },
      },
    },
  ],
  [
    'a refund in progress',
    200,
    { data: { ...paid, status: 'reversal-pending' } },
    { value: { progress: { state: 'paid', receipt: { reversed: true } } } },
  ],
  [
    'a status that is new to us',
    200,
    { data: { status: 'teleporting' } },
    { value: { progress: { state: 'open' } } },
  ],
  [
    'metadata as an object',
    200,
    { data: { ...paid, metadata: { offertory: 'x' } } },
    { value: { record: 'x' } },
  ],
  [
    'metadata as JSON text',
    200,
    { data: { ...paid, metadata: '{"offertory":"x"}' } },
    { value: { record: 'x' } },
  ],
  ['metadata that is a zero', 200, { data: { ...paid, metadata: 0 } }, { value: { record: null } }],
  ['a success with no amount', 200, { data: { ...paid, amount: undefined } }, { kind: 'unknown' }],
  [
    'an unknown reference as a 404',
    404,
    { status: false, message: 'No', code: 'transaction_not_found' },
    { kind: 'not_found' },
  ],
  [
    'an unknown reference with no code',
    400,
    { status: false, message: 'Transaction reference not found' },
    { kind: 'not_found' },
  ],
  ["a proxy's 404", 404, 'Not Found', { kind: 'unknown' }],
  ['a 429 with no headers', 429, {}, { kind: 'busy', retryAfterMs: 10_000 }],
])('verify reads %s', async (_name, status, body, expected) => {
  expect(await (await answering(status, body)).verify('REF-1')).toMatchObject(expected);
});

test('a gateway that never answers is unknown, not failed', async () => {
  const silent = await paystackThat(() => undefined, 50);
  expect(await silent.verify('REF-1')).toEqual({ kind: 'unknown' });
});

test('a checkout address that is not a web page is not passed on to a giver', async () => {
  const gateway = await answering(200, {
    status: true,
    data: { authorization_url: 'javascript:alert(1)' },
  });
  expect(
    await gateway.openCheckout({ amountMinor: 1, currency: 'GHS' }, 'https://example.org'),
  ).toEqual({ kind: 'unknown' });
});

test.each([
  ['a cursor', { next: 'dW5k=', previous: null }, 'next=dW5k%3D'],
  ['a page number', { page: 1, pageCount: 2 }, 'page=2'],
  ['the last cursor', { next: null }, null],
  ['the last page number', { page: 2, pageCount: 2 }, null],
])(
  'the list of transactions goes on from %s, and believes no payment without its fee',
  async (_name, meta, next) => {
    const gateway = await answering(200, {
      data: [{ ...paid, reference: 'REF-1', fees: null }],
      meta,
    });
    expect(await gateway.listTransactions(new Date(0), null)).toMatchObject({
      value: { next, rows: [{ reference: 'REF-1', progress: { state: 'needs_verifying' } }] },
    });
  },
);
