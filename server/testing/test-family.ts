import { readPdf } from './read-pdf.ts';
import { ok } from './test-accounts.ts';
import { total } from './test-church.ts';
import { ROLL, test as base } from './test-roll.ts';

export const HISTORY = 'member/transactions';

/** Adds `family`, a household at GRACE. Ama and Kwame have accounts, and their son Yaw has none. */
export const test = base.extend({
  family: async ({ app, office, roll }, use) => {
    const add = (name, member_number, more = {}) =>
      roll.add({ name, member_number, household: 'Sefah', ...more });
    const ama = await add('Ama Sefah', '701');
    const kwame = await add('Kwame Sefah', '702', { phone: '0240000702' });
    const yaw = await add('Yaw Sefah', '703', { born_on: '2015-04-01' });
    await ok(roll.link(await roll.register('ama'), ama));
    await ok(roll.link(await roll.register('kwame'), kwame));
    const tithe = (Tithe) => app.lines({ Tithe });
    const picked = ({ _id }, amount) => ({ member_id: _id, lines: tithe(amount) });
    await use({
      ama,
      kwame,
      yaw,
      picked,
      numbered: (member_number, amount) => ({ member_number, lines: tithe(amount) }),
      /** Ama pays 70.00 for herself and 30.00 for Kwame, with whatever is changed. */
      pay: (changes = {}) =>
        office.paid({ lines: tithe(7000), others: [picked(kwame, 3000)], ...changes }, 'ama'),
      history: (login, query = '') => office.as(login).list(`${HISTORY}${query}`),
      pdf: async (login, path) => (await readPdf(await office.as(login).read(path))).join(' '),
      /** The gift on a member's page. */
      giftOf: async ({ _id }) => (await roll.grace.list(`${ROLL}/${_id}/gifts`))[0],
      /** All that is on a login's tithe cards. */
      tithed: async (login) =>
        total(await office.as(login).list('member/tithe-cards'), 'total_minor'),
      given: async () => [await roll.ownGifts('ama'), await roll.ownGifts('kwame')],
    });
  },
});
