import { randomUUID } from 'node:crypto';
import { formOf, ok } from './test-accounts.ts';
import { test as base, total } from './test-church.ts';

export const ROLL = 'church/roll';
export const HOUSEHOLDS = 'church/roll/households';
export const RUNS = 'church/statement-runs';
export const UPLOADS = 'church/roll-uploads';

function rollOf(app, users, office) {
  const grace = office.as('grace');
  const upload = (content, fields = {}, role = 'grace') =>
    office.as(role).post(UPLOADS, formOf(fields, ['file', 'roll.csv', content]));
  /** Imports an upload that is ready, and gives it finished. */
  async function finish({ _id }, role = 'grace') {
    await ok(office.as(role).post(`${UPLOADS}/${_id}/import`));
    await app.sweep();
    return office.as(role).read(`${UPLOADS}/${_id}`);
  }
  return {
    grace,
    upload,
    finish,
    answer: ({ _id }, answers, role = 'grace') =>
      ok(office.as(role).put(`${UPLOADS}/${_id}`, answers)),
    undo: ({ _id }, role = 'grace') => office.as(role).post(`${UPLOADS}/${_id}/undo`),
    add: (fields, role = 'grace') => ok(office.as(role).post(ROLL, fields)),
    find: async (q, role = 'grace') => office.as(role).list(`${ROLL}?q=${encodeURIComponent(q)}`),
    merge: (kept, other, role = 'grace') =>
      office.as(role).post(`${ROLL}/${kept._id}/merge`, { other_id: other._id }),

    /** Records that some adults of one household have chosen a joint statement. */
    chooseJoint: (...adults) =>
      ok(
        grace.put(`${HOUSEHOLDS}/${adults[0].household_id}`, {
          members: adults.map(({ _id }) => ({ _id, is_adult: true, joint_statement: true })),
        }),
      ),

    unmerge: (kept, other) => grace.send('DELETE', `${ROLL}/${kept._id}/merge/${other._id}`),
    link: (account, { _id }, more = {}, role = 'grace') =>
      office.as(role).post(`${ROLL}/accounts/${account._id}/link`, { member_id: _id, ...more }),
    unlink: ({ _id }, query = '') => grace.send('DELETE', `${ROLL}/${_id}/account${query}`),

    /** A member's account at GRACE, with its address and any phone confirmed. Their login is `login`. */
    async register(login, given?) {
      const { phone, ...changes } = given ?? {};
      const email = `${login}@example.org`;
      await ok(users.guest.post('auth/register', users.registration({ email, ...changes })));
      const confirmed = phone ? `, phone = '${phone}', phone_confirmed = true` : '';
      const [{ id }] = await app.rows(
        `update accounts set status = 'active', email_confirmed = true ${confirmed} where email = '${email}' returning id`,
      );
      return { _id: id };
    },

    /** A paid tithe, from a wallet if one is named. A guest's, unless a login is. */
    tithe(amount, given?) {
      const { wallet, login, ...more } = given ?? {};
      return office.paid(
        {
          lines: app.lines({ Tithe: amount }),
          ...(wallet && { method: { kind: 'mobile_money', phone: wallet, network: 'mtn' } }),
          ...more,
        },
        login,
      );
    },

    /** Uploads and imports a file, and gives the finished upload. */
    load: async (content, fields?, role = 'grace') =>
      finish(await ok(upload(content, fields, role)), role),

    /** Counts and confirms cash tithes, each given as its amount and whose it is. Gives their gifts' ids. */
    async cash(given, role = 'grace', day = '2027-01-03') {
      if (role !== 'grace') await office.hire(role, `${role}2`, 'counter');
      const lines = given.map(([amount_minor, whose]) => ({
        kind: whose ? 'envelope' : 'loose',
        offering_type_id: app.typeId('Tithe'),
        amount_minor,
        ...whose,
      }));
      const cash = [{ value_minor: 100, pieces: total(lines, 'amount_minor') / 100 }];
      const at = `church/counts/${randomUUID()}`;
      const { version } = await ok(office.as(role).put(at, { day, cash, lines, signed: true }));
      const posted = await ok(
        office.as(role === 'grace' ? 'counter' : `${role}2`).post(`${at}/confirm`, { version }),
      );
      return posted.lines.map(({ gift_id }) => gift_id);
    },

    /** The amounts that a church sees on a member's page, smallest first. */
    giftsOf: async ({ _id }, role = 'grace') =>
      (await office.as(role).list(`${ROLL}/${_id}/gifts`))
        .map((gift) => gift.total_minor)
        .sort((a, b) => a - b),

    /** The amounts that a login sees as its own, smallest first. */
    ownGifts: async (role) =>
      (await office.as(role).list('member/transactions'))
        .map((gift) => gift.given_minor)
        .sort((a, b) => a - b),
  };
}

/** Adds `roll`: GRACE's roll, as its administrator keeps it. */
export const test = base.extend({
  roll: async ({ app, users, office }, use) => use(rollOf(app, users, office)),
});
