import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok } from '#server/testing/test-accounts.ts';
import { ROLL, test as base } from '#server/testing/test-roll.ts';
import { ussdOf } from '#server/testing/test-ussd.ts';

const test = base.extend({ ussd: ({ app }, use) => use(ussdOf(app)) });

const PHONE = '0245550190';
const msisdn = '233245550190';
const NO_MATCH = /^That does not match a member with this phone number/u;

async function addTither(roll, name, member_number, amount, more = {}) {
  const member = await roll.add({ name, member_number, phone: PHONE, ...more });
  await roll.tithe(amount, { giver: { member_number } });
  return member;
}
const ask = async (ussd, ...entries) => (await ussd.dial([6], { msisdn })).enter(...entries);

test('a member who has never dialled gets the card of a year by SMS, and no screen has an amount or her name', async ({
  ussd,
  roll,
}) => {
  const esi = await addTither(roll, 'Esi Zed', '900', 4200);
  await roll.cash([[30_000, { person_id: esi._id, tithe_months: ['2026-11', '2026-12'] }]]);

  const call = await ussd.dial([], { msisdn, twice: true });
  expect(call.screen).toContain('6. My tithe card');
  expect(await call.enter(6)).toMatch(/^Enter your member number, or your birth date/u);
  expect(await call.enter(900)).toBe("Which year's card shall we send by SMS?\n1. 2027\n2. 2026");
  expect(await call.enter(2)).toBe('Your tithe card is on its way to this number by SMS.');
  await ussd.later();

  const blank = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct'.split(' ').map((month) => `${month} -`);
  expect(ussd.sms(msisdn)).toEqual([
    [
      'Grace Assembly: Tithe card 2026',
      'Esi Zed',
      ...blank,
      'Nov 150.00',
      'Dec 150.00',
      'Total GHS 300.00',
    ].join('\n'),
  ]);
});

test('on a shared number the fact says whose card it is, and twins must give their member number', async ({
  ussd,
  roll,
}) => {
  await addTither(roll, 'Panyin Zed', '900', 1100, { born_on: '1990-03-24' });
  await addTither(roll, 'Kakra Zed', '901', 2200, { born_on: '1990-03-24' });

  const call = await ussd.dial([6], { msisdn });
  expect(await call.enter('24031990')).toMatch(/^That fits two members/u);
  await call.enter(901);
  await ussd.later();
  expect(ussd.sms(msisdn)).toEqual([
    expect.stringMatching(/Kakra Zed\nJan 22\.00\n[^]*GHS 22\.00$/u),
  ]);
});

test("a reissued number's new owner gets nothing, and cannot tell that it was a member's", async ({
  app,
  ussd,
  roll,
}) => {
  const stranger = await ask(ussd, 101);
  await addTither(roll, 'Esi Zed', '900', 4200);
  expect(stranger).toMatch(NO_MATCH);
  expect(await ask(ussd, 101)).toBe(stranger);
  expect(await ask(ussd, 102, 900)).toMatch(/^Too many answers/u);

  // Six wrong answers lock it, on however many days they were given.
  for (const wrong of [
    [103, 104],
    [105, 106],
  ]) {
    app.pass(DAY_MS);
    await ask(ussd, ...wrong);
  }
  expect(await ask(ussd, 900)).toMatch(NO_MATCH);
  await ussd.later();
  expect(ussd.sms(msisdn)).toEqual([]);
});

test('a number gets two cards a day', async ({ app, ussd, roll }) => {
  await addTither(roll, 'Esi Zed', '900', 4200);
  for (const answer of [/on its way/u, /on its way/u, /as many tithe cards/u])
    expect(await ask(ussd, 900)).toMatch(answer);
  await ussd.later();
  expect(ussd.sms(msisdn)).toHaveLength(2);
  app.pass(DAY_MS);
  expect(await ask(ussd, 900)).toMatch(/on its way/u);
});

test('no card goes to the number of one who has died', async ({ ussd, roll }) => {
  const { _id, version } = await addTither(roll, 'Esi Zed', '900', 4200);
  await ok(roll.grace.put(`${ROLL}/${_id}`, { status: 'deceased', version }));
  expect(await ask(ussd, 900)).toMatch(NO_MATCH);
});

test("a member with an account gets it only at the account's number, without her anonymous gifts, and not once SMS is off", async ({
  app,
  ussd,
  roll,
}) => {
  await roll.tithe(1000, { login: 'member' });
  await roll.tithe(7700, { login: 'member', anonymous: true });
  await app.rows(
    `update roll_entries set other_phone = '+${msisdn}' where member_number = '101' and church_id = '${app.grace._id}'`,
  );
  expect(await ask(ussd, 101)).toMatch(NO_MATCH);

  const own = { msisdn: `233${MEMBER_PHONE.slice(-9)}` };
  await (await ussd.dial([6], own)).enter(101);
  await ussd.later();
  expect(ussd.sms(own.msisdn).at(-1)).toMatch(/Total GHS 10\.00$/u);
  await app.rows('update accounts set notices_by_sms = false');
  expect(await (await ussd.dial([6], own)).enter(101)).toMatch(/^You have turned SMS off/u);
});
