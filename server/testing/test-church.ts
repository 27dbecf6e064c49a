import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { moveOn } from '#sandbox/actions.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { ok, PASSWORD, test as base } from './test-accounts.ts';
import { memberOf } from './test-member.ts';
import { eventually } from './test-sockets.ts';

export const GIFTS = 'church/transactions';
export const SETTLEMENTS = 'church/settlements';
export const BANK_ACCOUNT = { bank_code: '900100', account_number: '1234567891' };

export const total = (rows, field) => rows.reduce((all, row) => all + row[field], 0);

/** The rows of a CSV download, by the titles of their columns. */
export const csvOf = async (answering) => parse(await ok(answering), { bom: true, columns: true });

/** An error's code and the field that it names. */
export async function refusal(answering) {
  const { status, body } = await answering;
  return status === 200 ? 'ok' : [body.code, body.details?.[0]?.field].join(' ').trim();
}

async function officeOf(app, users) {
  const clients = new Map();
  /** Any of the demo's logins, or anyone who was hired. */
  function as(role) {
    if (!clients.has(role)) {
      const client = memberOf(app, users, role);
      clients.set(role, {
        ...client,
        read: (path) => ok(client.get(path)),
        list: async (path) => (await ok(client.get(path))).data,
      });
    }
    return clients.get(role);
  }
  const churches = await app.rows('select code, id from churches');
  const ids = Object.fromEntries(churches.map(({ code, id }) => [code, id]));
  const refund = (role, { _id }, amount_minor, changes = {}) =>
    as(role).post(`${role === 'admin' ? 'admin/transactions' : GIFTS}/${_id}/refund`, {
      refund_id: randomUUID(),
      amount_minor,
      reason: 'A mistake',
      ...changes,
    });
  /** Takes up an invitation by mail, and confirms the phone that a church user must have. */
  async function accept(name) {
    const { link } = await users.latest(`${name}@example.org`);
    await ok(users.bearing(link).post('auth/reset-password', { password: PASSWORD }));
    const client = as(name);
    const phone = `+23324555${1000 + clients.size}`;
    const sent = await ok(client.send('PUT', 'auth/profile', { phone, password: PASSWORD }));
    await ok(
      users.bearing(sent.confirm_phone_token).post('auth/confirm-phone', await users.latest(phone)),
    );
  }

  return {
    as,
    /** Churches' ids by their codes. */
    ids,
    refund,
    accept,
    /** A paid gift: a guest's, unless a login is named. */
    async paid(changes = {}, role?) {
      const state = await (role ? as(role).give(changes) : app.give(app.gift(changes)));
      await app.act(state, 'approve');
      return state;
    },
    /** Refunds, and waits for the gateway's webhook to finish it. */
    async refunded(role, gift, amount) {
      const { _id } = await ok(refund(role, gift, amount));
      await eventually(async () =>
        expect(await app.count(`refunds where id = '${_id}' and status = 'processed'`)).toBe(1),
      );
      return _id;
    },
    /** Invites someone to the inviter's church, who accepts. Their login is their name. */
    async hire(inviter, name, role = name) {
      const email = `${name}@example.org`;
      const user = await ok(as(inviter).post('church/users', { name, email, role }));
      await accept(name);
      return user;
    },
    /** Takes the gateway's latest refund, payout or dispute to its next state. */
    moveLatest: (records, to) =>
      moveOn(app.world, { records, id: app.world[records].at(-1).id, to }),
    /** Has the gateway pay out, and gives GRACE's settlement as its administrator then sees it. */
    async settle(order = {}) {
      const [payout] = payOut(app.world, { subaccount: 'ACCT_demograce', ...order });
      await ok(as('grace').post(`${SETTLEMENTS}/refresh`));
      const { _id } = (await as('grace').list(SETTLEMENTS)).find(
        ({ gateway_id }) => gateway_id === String(payout.id),
      );
      return as('grace').read(`${SETTLEMENTS}/${_id}`);
    },
    move: (code, parent) =>
      as('admin').post(`admin/churches/${ids[code]}/move`, { parent_id: ids[parent] }),
  };
}

/** Adds `office`: the churches' staff, and what they and the gateway do. */
export const test = base.extend({
  office: async ({ app, users }, use) => use(await officeOf(app, users)),
});
