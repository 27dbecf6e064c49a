import { randomInt } from 'node:crypto';
import { test as base, vi } from 'vitest';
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
  member: async ({ read, person }, use) => use(await registerMember(api, read, person)),
  events: async ({}, use) => {
    const admin = await callerOf('admin');
    await use(
      await eventsOf(api, (method, path, body = {}) => admin(method, `admin/${path}`, body)),
    );
  },

  /** Requests whose address includes `only` fail unsent (`cut`), or once answered (`drop_reply`). */
  network: async ({}, use) => {
    const network = { mode: 'pass', only: '' };
    const send = fetch;
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (to, options) => {
      const mode = String(to.url ?? to).includes(network.only) ? network.mode : 'pass';
      if (mode === 'pass') return send(to, options);
      if (mode === 'drop_reply') await (await send(to, options)).arrayBuffer();
      throw new TypeError('Failed to fetch');
    });
    await use(network);
    spy.mockRestore();
  },
});
