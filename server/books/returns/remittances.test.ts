import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, refusal } from '#server/testing/test-church.ts';
import { REMITTANCES, test } from '#server/testing/test-returns.ts';

test('an assembly remits in parts, once each, and only its receiver confirms', async ({
  app,
  office,
  books,
}) => {
  await books.signedDecember();
  const arrears = (role, receiver, amount_minor) =>
    office.as(role).put(`${REMITTANCES}/arrears`, {
      church_id: office.ids.GRACE,
      receiver_id: office.ids[receiver],
      amount_minor,
    });
  expect(await refusal(arrears('grace', 'MADINA', 0))).toBe('receiver_only');
  expect(await refusal(arrears('district', 'HQ', 0))).toBe('receiver_only');
  await ok(arrears('area', 'MADINA', 500_00));
  await ok(arrears('district', 'MADINA', 50_00));

  const remittance_id = randomUUID();
  const [first] = await Promise.all(
    [1, 2, 3].map(() => ok(books.remit('MADINA', 120_00, { remittance_id }))),
  );
  const second = await ok(books.remit('MADINA', 30_00, { reference: 'Slip 77' }));
  expect(await refusal(books.remit('MADINA', 121_00, { remittance_id }))).toBe(
    'remittance_conflict remittance_id',
  );
  expect(await refusal(books.remit('TEMA', 1))).toBe('not_a_receiver receiver_id');
  expect(await refusal(books.remit('GRACE', 1))).toBe('not_a_receiver receiver_id');
  expect(await refusal(books.remit('HQ', 1, { day: '2027-01-04' }))).toBe('day_in_future day');
  expect(await office.as('district').notices('remittance_recorded')).toHaveLength(2);
  for (const [role, refused] of [
    ['grace', 'receiver_only'],
    ['area', 'receiver_only'],
    ['bethel', 'remittance_not_found'],
  ])
    expect(await refusal(books.decide(role, first, 'confirm'))).toBe(refused);
  await Promise.all([1, 2].map(() => ok(books.decide('district', first, 'confirm'))));
  expect(await refusal(books.decide('grace', first, 'withdraw'))).toBe('remittance_settled');
  expect(await refusal(books.decide('district', second, 'withdraw'))).toBe('sender_only');

  const owed = {
    opening_minor: 50_00,
    due_minor: 250_00,
    paid_minor: 120_00,
    pending_minor: 30_00,
    outstanding_minor: 130_00,
  };
  expect((await books.balances('GRACE', 'grace')).rows).toMatchObject([
    owed,
    { outstanding_minor: 150_00 },
    { outstanding_minor: 250_00 },
  ]);
  for (const [code, role] of [
    ['MADINA', 'district'],
    ['ACCRA', 'area'],
    ['HQ', 'hq'],
  ]) {
    expect((await books.balances(code, role, 'owed_to=district')).total).toEqual(owed);
    expect((await books.balances(code, role)).total.outstanding_minor).toBe(530_00);
  }
  expect((await books.balances('KUMASI')).total.due_minor).toBe(0);
  expect(
    await csvOf(office.as('area').get(`${REMITTANCES}/balances/export?owed_to=district`)),
  ).toMatchObject([
    { Code: 'GRACE', 'Owed to': 'Madina District', Paid: '120.00', Outstanding: '130.00' },
  ]);
  expect(await office.as('district').list(`${REMITTANCES}?q=slip&status=pending`)).toMatchObject([
    { _id: second._id, may: { confirm: true, decline: true, withdraw: false } },
  ]);
  expect(await office.as('bethel').list(REMITTANCES)).toEqual([]);

  const handedIn = await ok(books.remit('MADINA', 5_00, { method: 'cash' }, 'district'));
  expect(await refusal(books.decide('district', handedIn, 'confirm'))).toBe('own_remittance');
  expect((await app.balances()).cash_in_hand).toBe(1000_00);
  await app.rows(
    `update remittances set receiver_id = '${office.ids.TEMA}' where id = '${first._id}'`,
  );
  expect(await app.brokenRules()).toContainEqual(expect.stringMatching(/^Every remittance/));
  await app.rows(`update remittances set receiver_id = '${office.ids.MADINA}'`);
});

test('cash leaves the cash in hand once, and comes back if it is withdrawn or did not arrive', async ({
  app,
  office,
  books,
}) => {
  await books.signedDecember();
  const cashAt = async (code) =>
    (
      await app.rows(
        `select coalesce(sum(amount_minor), 0)::bigint as minor from ledger_totals where account = 'cash_in_hand' and church_id = '${office.ids[code]}'`,
      )
    )[0].minor;
  const answers = await Promise.all(
    [1, 2].map(() => books.remit('MADINA', 600_00, { method: 'cash', day: '2026-12-30' })),
  );
  expect((await Promise.all(answers.map(refusal))).toSorted()).toEqual([
    'not_enough_cash amount_minor',
    'ok',
  ]);
  expect(
    await app.count("ledger_entries where kind = 'remittance' and posted_day = '2027-01-01'"),
  ).toBe(1);
  const sent = answers.find(({ status }) => status === 200).body;
  await ok(books.decide('district', sent, 'confirm'));
  expect([await cashAt('GRACE'), await cashAt('MADINA')]).toEqual([400_00, 600_00]);
  expect((await books.balances('GRACE')).rows[0].outstanding_minor).toBe(-400_00);
  const lastInBook = async (role) => (await office.as(role).read('church/cash')).rows.at(-1);
  expect([await lastInBook('grace'), await lastInBook('district')]).toMatchObject([
    { amount_minor: -600_00, detail: 'Madina District', recorded_by: 'Comfort Adjei' },
    { amount_minor: 600_00, detail: 'Grace Assembly' },
  ]);

  await ok(books.decide('district', sent, 'decline'));
  await ok(
    books.decide('grace', await ok(books.remit('HQ', 250_00, { method: 'cash' })), 'withdraw'),
  );
  expect(await refusal(books.decide('district', sent, 'confirm'))).toBe('remittance_settled');
  expect([await cashAt('GRACE'), await cashAt('MADINA')]).toEqual([1000_00, 0]);
  expect((await books.balances('GRACE')).total).toMatchObject({
    paid_minor: 0,
    pending_minor: 0,
    outstanding_minor: 600_00,
  });
  expect(await office.as('grace').notices('remittance_declined')).toHaveLength(1);
});
