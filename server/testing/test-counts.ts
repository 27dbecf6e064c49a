import { randomUUID } from 'node:crypto';
import { sealPin } from '#common/books/counts/sealed-pin.ts';
import { signedText } from '#common/books/counts/sheet.ts';
import { ok, PASSWORD } from './test-accounts.ts';
import { test as base } from './test-church.ts';

export const COUNTS = 'church/counts';
export const CASH = 'church/cash';
export const PIN = '482916';

/** The cash that makes up an amount, in coins of 1.00 and 0.01. */
export const cashOf = (minor) =>
  [
    { value_minor: 100, pieces: Math.floor(minor / 100) },
    { value_minor: 1, pieces: minor % 100 },
  ].filter(({ pieces }) => pieces > 0);

export function countsOf(app, office) {
  const line = (kind, amount_minor, more = {}, type = 'Tithe') => ({
    kind,
    offering_type_id: app.typeId(type),
    amount_minor,
    ...more,
  });

  /** Today's signed count of some lines, with cash that agrees, and whatever is changed. */
  function sheet(lines = [line('loose', 10_000)], changes = {}) {
    const inCash = lines.filter(({ kind }) => kind === 'loose' || kind === 'envelope');
    return {
      day: app.ctx.clock.now().toISOString().slice(0, 10),
      service: 'Morning service',
      cash: cashOf(inCash.reduce((all, each) => all + each.amount_minor, 0)),
      lines,
      difference_reason: '',
      signed: true,
      ...changes,
    };
  }

  const save = (body, id = randomUUID(), role = 'counter') =>
    office.as(role).put(`${COUNTS}/${id}`, body);
  const confirm = ({ _id, version }, role = 'grace', second?) =>
    office
      .as(role)
      .post(`${COUNTS}/${_id}/confirm`, { version, second, twin_reason: 'Another service' });

  return {
    line,
    sheet,
    save,
    confirm,
    /** Signed by `counter` and confirmed by `grace`. */
    posted: async (lines?, changes?) => ok(confirm(await ok(save(sheet(lines, changes))))),
    reverse: ({ _id }, role = 'grace') =>
      office.as(role).post(`${COUNTS}/${_id}/reverse`, { reason: 'Counted twice' }),
    inHand: async () => (await office.as('grace').read(`${CASH}/in-hand`)).cash_in_hand_minor,

    async setPin(role = 'grace') {
      await ok(office.as(role).put(`${COUNTS}/pin`, { pin: PIN, password: PASSWORD }));
      return (await ok(office.as(role).post('auth/check'))).user._id;
    },

    /** A second signature, as a phone with no network would keep it. */
    async sealed(id, body, user_id, pin = PIN) {
      const { pin_key } = await office.as('counter').read(`${COUNTS}/kit`);
      return { user_id, sealed_pin: await sealPin(pin_key, pin, signedText(id, body)) };
    },
  };
}

/** Adds `counting`: GRACE's counters at work. */
export const test = base.extend({
  counting: async ({ app, office }, use) => use(countsOf(app, office)),
});
