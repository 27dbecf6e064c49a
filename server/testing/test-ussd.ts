import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { dialString, typeDigitsOf, writeTiedGift } from '#common/giving/ussd.ts';
import { measureSms } from '#common/messaging/sms.ts';
import { dialCorrelationIdOf } from '#server/giving/core/gift-store.ts';
import { test as base } from './test-church.ts';

export const DIALLER = '233551234987';

export function ussdOf(app) {
  const { code, secret } = app.ctx.config.ussd;
  const post = (body) => app.post(`webhooks/ussd/${secret}`, body);

  /** Opens a session. With `twice`, every callback is repeated, and must get the same answer. */
  async function dial(choices = [], { msisdn = DIALLER, network = 'MTN', twice = false } = {}) {
    const who = { sessionID: randomUUID(), userID: 'offertory', msisdn };
    const session = { screen: '', open: true, callbacks: [], enter };

    async function send(userData, newSession) {
      const callback = { ...who, network, newSession, userData };
      const { status, body } = await post(callback);
      expect(status, body.message).toBe(200);
      expect(body).toMatchObject(who);
      expect(body.message).toMatch(/^[\n -~]{1,160}$/);
      expect(measureSms(body.message)).toMatchObject({ encoding: 'gsm7', pages: 1 });
      expect(body.message).not.toMatch(/ussd\.|\{\{/);
      if (twice) expect((await post(callback)).body).toEqual(body);
      session.callbacks.push(callback);
      Object.assign(session, { screen: body.message, open: body.continueSession });
    }

    /** Gives the last screen. */
    async function enter(...entries) {
      for (const entry of entries) await send(String(entry), false);
      return session.screen;
    }

    await send(dialString(code, ...choices), true);
    return session;
  }

  /** Lets the work that follows a session happen. */
  async function later(ms = 6000) {
    app.pass(ms);
    await app.sweep();
  }

  return {
    code,
    post,
    dial,
    later,
    grace: app.grace.number,

    /** The choices that the app would dial for a gift's request. */
    tied: (request, changes = {}) =>
      writeTiedGift({
        churchNumber: app.grace.number,
        lines: request.lines.map((line) => ({
          typeDigits: typeDigitsOf(line.offering_type_id),
          amountMinor: line.amount_minor,
        })),
        feeMinor: null,
        language: 'en',
        anonymous: request.anonymous ?? false,
        tie: dialCorrelationIdOf(request.gift_id),
        ...changes,
      }).split('*'),

    /** Dials, confirms, and lets the prompt go out. */
    async confirm(choices, options?) {
      expect(await (await dial(choices, options)).enter(1)).toMatch(/^Thank you/);
      await later();
    },

    /** Answers the latest prompt. */
    async answer(what = 'approve') {
      const [reference, attempt] = app.world.transactions.at(-1).reference.split('-');
      await app.act({ reference, attempt }, what);
      await later(20_000);
    },

    sms: (msisdn = DIALLER) =>
      app.world.sms.filter((each) => each.recipient === msisdn).map((each) => each.message),
  };
}

/** Adds `ussd`: phones that dial, with every screen checked for its length and alphabet. */
export const test = base.extend({ ussd: ({ app }, use) => use(ussdOf(app)) });
