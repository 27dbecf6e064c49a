import { randomUUID } from 'node:crypto';
import { ok } from './test-accounts.ts';
import { test as base } from './test-church.ts';

export const RETURNS = 'church/returns';
export const REMITTANCES = 'church/remittances';

export const percents = (assembly, district, area, hq) => ({
  assembly_basis_points: assembly * 100,
  district_basis_points: district * 100,
  area_basis_points: area * 100,
  hq_basis_points: hq * 100,
});

/** The four shares of some figures, from the assembly up. */
export const sharesOf = (row) => [
  row.assembly_minor,
  row.district_minor,
  row.area_minor,
  row.hq_minor,
];

const piecesOf = (minor) =>
  [
    { value_minor: 100, pieces: Math.floor(minor / 100) },
    { value_minor: 1, pieces: minor % 100 },
  ].filter(({ pieces }) => pieces > 0);

export function booksOf(app, { as, ids }) {
  const at = (code) => `church_id=${ids[code]}`;
  const count = (day, amounts) =>
    ok(
      as('counter').put(`church/counts/${randomUUID()}`, {
        day,
        cash: piecesOf(Object.values<number>(amounts).reduce((all, minor) => all + minor)),
        lines: app.lines(amounts).map((line) => ({ ...line, kind: 'loose' })),
        signed: true,
      }),
    );
  return {
    at,
    /** From December 2026, tithe goes 40/20/15/25 and all else 90/10, with whatever is changed. */
    rule: (changes = {}, id = randomUUID(), role = 'hq') =>
      as(role).put(`church/share-rules/${id}`, {
        from_month: '2026-12',
        to_month: null,
        closing: 'month_end',
        fee_basis: 'before_fees',
        default_shares: percents(90, 10, 0, 0),
        type_shares: [{ offering_type_id: app.typeId('Tithe'), ...percents(40, 20, 15, 25) }],
        ...changes,
      }),
    /** A count of loose cash at GRACE, with its first signature. */
    count,
    /** The same, confirmed. */
    async cash(day, amounts) {
      const { _id, version } = await count(day, amounts);
      await ok(
        as('grace').post(`church/counts/${_id}/confirm`, {
          version,
          twin_reason: 'Another service',
        }),
      );
      return _id;
    },
    paper: (code, sunday, amounts, changes = {}, role = 'district') =>
      as(role).post('church/paper-weeks', {
        church_id: ids[code],
        week_id: randomUUID(),
        sunday,
        lines: app.lines(amounts),
        ...changes,
      }),
    read: (month, role = 'grace', code = 'GRACE') =>
      as(role).read(`${RETURNS}/${month}?${at(code)}`),
    sign: (month, role = 'grace', code = 'GRACE', more = {}) =>
      as(role).post(`${RETURNS}/${month}/sign`, { church_id: ids[code], ...more }),
    sendBack: (month, role = 'district') =>
      as(role).post(`${RETURNS}/${month}/send-back`, {
        church_id: ids.GRACE,
        reason: 'A Sunday is missing',
      }),
    overview: async (month, code, role = 'hq') =>
      (await as(role).read(`${RETURNS}/overview?month=${month}&${at(code)}`)).currencies[0],
    balances: async (code, role = 'hq', query = '') =>
      (await as(role).read(`${REMITTANCES}/balances?${at(code)}&${query}`)).currencies[0],
    remit: (receiver, amount_minor, changes = {}, role = 'grace') =>
      as(role).post(REMITTANCES, {
        church_id: ids.GRACE,
        remittance_id: randomUUID(),
        receiver_id: ids[receiver],
        amount_minor,
        day: '2027-01-03',
        method: 'bank_transfer',
        ...changes,
      }),
    decide: (role, { _id }, what) =>
      as(role).post(
        `${REMITTANCES}/${_id}/${what}`,
        what === 'confirm' ? undefined : { reason: 'Not seen' },
      ),
    /** The usual rule, and a signed December with 1,000.00 of tithe at GRACE. */
    async signedDecember() {
      await ok(this.rule());
      await this.cash('2026-12-06', { Tithe: 1000_00 });
      await ok(this.sign('2026-12'));
    },
  };
}

/** Adds `books`: rules, returns and remittances. */
export const test = base.extend({
  books: ({ app, office }, use) => use(booksOf(app, office)),
});
