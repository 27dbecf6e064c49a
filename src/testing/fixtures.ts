import { randomInt } from 'node:crypto';
import { test as base, vi } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import {
  eventsOf,
  messageReader,
  newEmail,
  registerMember,
  sandboxAt,
} from '#server/testing/demo-client.ts';
import { api, callerOf } from './open-screen.tsx';

/** The browser tests' fixtures, for component tests. */
export const test = base.extend({
  sandbox: async ({}, use) => {
    const sandbox = await sandboxAt(location.origin);
    await use(sandbox);
    await sandbox.control({});
  },
  read: ({ sandbox }, use) => use(messageReader(sandbox)),
  /** An address and an MTN number that nobody has. */
  person: ({}, use) => use({ email: newEmail(), phone: `0558${randomInt(10_000, 100_000)}2` }),
  wallet: ({ person }, use) => use(person.phone),
  /** Moves the device's clock on. */
  passMinutes: async ({}, use) => {
    const now = Date.now.bind(Date);
    let passedMs = 0;
    const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + passedMs);
    await use((minutes) => (passedMs += minutes * MINUTE_MS));
    spy.mockRestore();
  },
  member: async ({ read, person }, use) => use(await registerMember(api, read, person)),
  events: async ({}, use) => {
    const admin = await callerOf('admin');
    await use(
      await eventsOf(api, (method, path, body = {}) => admin(method, `admin/${path}`, body)),
    );
  },

  /** Requests whose address includes `only` fail unsent (`cut`), or once answered (`drop_reply`), or get what the function in `mode` gives. */
  network: async ({}, use) => {
    const network = {
      mode: 'pass',
      only: '',
      /** The status of each reply that was dropped. */
      dropped: [],
      addresses: () => spy.mock.calls.map(([to]) => String(to.url ?? to)),
      /** The bodies of the requests so far to addresses with this ending. */
      sent: (ending) =>
        network
          .addresses()
          .flatMap((address, index) =>
            address.endsWith(ending) ? [JSON.parse(spy.mock.calls[index][1].body)] : [],
          ),
    };
    const send = fetch;
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (to, options) => {
      const mode = String(to.url ?? to).includes(network.only) ? network.mode : 'pass';
      if (mode === 'pass') return send(to, options);
      if (typeof mode === 'function') return mode();
      if (mode === 'drop_reply') {
        const reply = await send(to, options);
        await reply.arrayBuffer();
        network.dropped.push(reply.status);
      }
      throw new TypeError('Failed to fetch');
    });
    await use(network);
    spy.mockRestore();
  },
});
