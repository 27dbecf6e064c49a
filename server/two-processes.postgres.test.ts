import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { act } from '#sandbox/actions.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { freePort } from '../scripts/setup/free-port.ts';
import { runOffertory } from './testing/run-offertory.ts';
import { tempFolder } from './testing/temp-folder.ts';
import { createPostgresUrl } from './testing/test-database.ts';

test('two processes start at once on one PostgreSQL, and a gift sent to both is charged once', async () => {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.close());
  const shared = {
    DATABASE_URL: await createPostgresUrl(),
    PAYSTACK_BASE_URL: sandbox.paystackUrl,
    ARKESEL_BASE_URL: sandbox.arkeselUrl,
  };
  const ports = [await freePort(), await freePort()];
  const servers = ports.map((PORT) => runOffertory(['demo'], tempFolder(), { ...shared, PORT }));
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  await Promise.all(servers.map((server) => server.ready()));

  const church = await (await fetch(`${servers[0].origin}/api/v2/church/verify/GRACE`)).json();
  const body = JSON.stringify({
    gift_id: randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 5000 }],
    method: { kind: 'mobile_money', phone: '0551234987' },
    giver_present: true,
  });
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const replies = await Promise.all(
    [...servers, ...servers].map(({ origin }) =>
      fetch(`${origin}/api/v2/give/initialize`, request),
    ),
  );
  expect(replies.map((reply) => reply.status)).toEqual([200, 200, 200, 200]);
  expect(
    sandbox.world.calls.filter((call) => !/^GET \/(?:dispute|refund)\?from=/.test(call)),
  ).toEqual(['POST /charge']);

  // No webhook is set up, so one of the two sweepers must find it.
  await act(sandbox.world, sandbox.world.transactions[0].reference, 'approve');
  await vi.waitFor(() => expect(sandbox.world.sms).toHaveLength(1), { timeout: 60_000 });
  expect((await runOffertory(['check-ledger'], tempFolder(), shared).ended).code).toBe(0);
});
