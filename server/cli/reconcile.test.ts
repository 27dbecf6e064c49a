import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { act, setControls } from '#sandbox/actions.ts';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { clientOf, ok } from '#server/testing/api-client.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';
import { seededDemo } from '#server/testing/seeded-demo.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { freePort } from '../../scripts/setup/free-port.ts';

test(
  'gifts paid after a backup come back by the command, or by starting the server',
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
    const run = (args, more = {}) => runOffertory(args, cwd, { ...settings, ...more }).ended;
    async function start(more = {}) {
      const demo = runOffertory(['demo'], cwd, { ...settings, PORT: await freePort(), ...more });
      onTestFinished(() => demo.stop('SIGKILL'));
      await demo.ready();
      return { ...demo, guest: clientOf(demo.origin) };
    }
    const allPaid = ({ guest }, gifts) =>
      vi.waitFor(
        async () => {
          for (const { reference } of gifts)
            expect(await ok(guest.get(`give/verify?reference=${reference}`))).toMatchObject({
              status: 'success',
            });
        },
        { timeout: 60_000, interval: 200 },
      );

    cpSync(await seededDemo(), cwd, { recursive: true });
    expect((await run(['backup', 'nightly'])).code).toBe(0);
    const demo = await start();
    const church = await ok(demo.guest.get('church/verify/GRACE'));
    const gifts = [];
    for (const amount_minor of [1100, 1200, 1300, 1400]) {
      const gift = await ok(
        demo.guest.post('give/initialize', {
          gift_id: randomUUID(),
          church_id: church._id,
          currency: 'GHS',
          lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor }],
          method: { kind: 'mobile_money', phone: '0551234987' },
          giver_present: true,
        }),
      );
      await act(world, `${gift.reference}-1`, 'approve');
      gifts.push(gift);
    }
    await demo.stop();

    const [byCommand, byServer] = [{ DATA_DIR: 'second' }, { DATA_DIR: 'third' }];
    expect((await run(['restore', 'nightly'], byCommand)).code).toBe(0);
    cpSync(`${cwd}/second`, `${cwd}/third`, { recursive: true });
    expect(await run(['check-ledger'], byCommand)).toEqual({
      code: 0,
      output: expect.stringContaining('not whole yet'),
    });
    expect(await run(['reconcile', '--since', 'yesterday'], byCommand)).toEqual({
      code: 1,
      output: expect.stringContaining('takes a day'),
    });
    setControls(world, { faults: [{ kind: 'error', path: '/transaction?', times: 1 }] });
    expect(await run(['reconcile'], byCommand)).toEqual({
      code: 0,
      output: expect.stringMatching(/Brought back 4 .* 4 had been paid\.\nThe books agree/u),
    });

    await allPaid(await start(byServer), gifts);
    expect(world.transactions).toHaveLength(4);
  },
);
