import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, PASSWORD } from '#server/testing/test-accounts.ts';
import { csvOf, refusal } from '#server/testing/test-church.ts';
import { HISTORY, test } from '#server/testing/test-family.ts';

test('case 28: one prompt for 100.00 is 70.00 on her record and 30.00 on his, and she sees nothing else of his', async ({
  app,
  family,
  office,
  roll,
  users,
}) => {
  await roll.tithe(55_500, { login: 'kwame' });
  const [charges, mails] = [app.world.transactions.length, await users.inbox('kwame@example.org')];
  const gift = await family.pay({ note: 'With thanks' });
  expect(app.world.transactions.slice(charges)).toMatchObject([{ amount: 10_000 }]);

  expect(await family.history('ama')).toMatchObject([
    {
      _id: gift._id,
      total_minor: 10_000,
      given_minor: 7000,
      lines: [{ amount_minor: 7000 }],
      others: [{ name: 'Kwame Sefah', lines: [{ amount_minor: 3000 }] }],
    },
  ]);
  const [his] = await family.history('kwame', '?q=30');
  expect(his).toMatchObject({ total_minor: 3000, given_minor: 3000, made_elsewhere: true });
  for (const hers of [gift.reference, gift._id, '7000', 'Ama', 'With thanks', 'others'])
    expect(JSON.stringify(his)).not.toContain(hers);
  expect(await refusal(office.as('ama').get(`${HISTORY}/${his._id}`))).toBe('gift_not_found id');
  expect([await roll.giftsOf(family.ama), await roll.giftsOf(family.kwame)]).toEqual([
    [7000],
    [3000, 55_500],
  ]);

  expect([await family.tithed('ama'), await family.tithed('kwame')]).toEqual([7000, 58_500]);

  const statement = await family.pdf('ama', 'member/statement?year=2027');
  expect(statement).toContain('70.00');
  expect(statement).not.toMatch(/30\.00|100\.00|555/u);
  expect(await family.pdf('kwame', 'member/statement?year=2027')).toContain('585.00');
  expect(await family.pdf('ama', `${HISTORY}/${gift._id}/download`)).toMatch(
    /Tithe for Kwame Sefah.*30\.00.*100\.00/su,
  );
  expect(await family.pdf('kwame', `${HISTORY}/${his._id}/download`)).not.toMatch(/70\.00|100\./u);

  await app.sweep();
  const receipts = (await users.inbox('ama@example.org')).filter((each) => /100\.00/u.test(each));
  expect(receipts).toEqual([expect.stringContaining('Tithe for Kwame Sefah')]);
  expect((await users.inbox('kwame@example.org')).slice(mails.length).join()).not.toContain(
    '30.00',
  );
});

test('her list is searched, filtered and exported by the whole of what she paid', async ({
  app,
  family,
  office,
}) => {
  await family.pay({
    others: [{ member_id: family.kwame._id, lines: app.lines({ Missions: 3000 }) }],
  });
  for (const query of ['q=100', 'q=missions', `offering_type_id=${app.typeId('Missions')}`])
    expect(await family.history('ama', `?${query}`), query).toHaveLength(1);
  expect(await family.history('kwame', '?q=100')).toEqual([]);
  expect(await family.history('kwame', '?q=tithe')).toEqual([]);
  expect(await csvOf(office.as('ama').get(`${HISTORY}/export/all?format=csv`))).toMatchObject([
    {
      'Offering type': 'Tithe 70.00; Missions for Kwame Sefah 30.00',
      Total: '100.00',
      Given: '70.00',
    },
  ]);
});

test('a payment that is all for others is none of her giving, and its first person cannot read the rest', async ({
  app,
  family,
  office,
  users,
}) => {
  const others = [family.picked(family.kwame, 3000), family.picked(family.yaw, 1200)];
  const gift = await family.pay({ lines: [], others, cover_fee: true });
  await office.refunded('grace', gift, 420);
  expect(await family.given()).toEqual([[0], [2700]]);
  expect([await family.tithed('ama'), await family.tithed('kwame')]).toEqual([0, 2700]);
  expect(await family.history('ama')).toMatchObject([
    { lines: [], total_minor: gift.total_minor, refunded_minor: 420, others: [{}, {}] },
  ]);
  expect(await family.pdf('ama', 'member/statement?year=2027')).toContain('No gift is recorded');

  const kwame = office.as('kwame');
  const alone = { total_minor: 3000, covered_fee_minor: 0, refunded_minor: 300 };
  expect(await family.history('kwame')).toMatchObject([alone]);
  const { total_minor, gift: shown } = await kwame.read(`give/verify?reference=${gift.reference}`);
  expect({ total_minor, ...shown }).toMatchObject(alone);
  expect(shown.others).toBeUndefined();
  expect((await kwame.read('auth/account/export')).gifts).toMatchObject([
    { covered_fee_minor: 0, refunds: [], for_others: [], wallets: [] },
  ]);
  const receipt = `give/${gift.reference}/receipt`;
  expect(await family.pdf('kwame', receipt)).not.toMatch(/Yaw|12\.00|42\./u);
  const withProof = await ok(users.guest.post(receipt, { secret: gift.link_secret }));
  expect((await readPdf(withProof)).join(' ')).toContain('Tithe for Yaw Sefah');
  expect((await app.verify(gift)).gift.others).toHaveLength(2);
});

test('what she gives under her own number is her giving, once', async ({ family }) => {
  await family.pay({
    lines: [],
    others: [family.numbered('701', 3000), family.numbered('702', 500)],
  });
  await family.pay({ others: [family.numbered('701', 1000)] });
  expect(await family.given()).toEqual([[1000, 3000, 7000], [500]]);
  expect(await family.pdf('ama', 'member/statement?year=2027')).toContain('110.00');
});

test('her export names whom she gave for, and closing her account erases that and leaves him his gift', async ({
  app,
  family,
  office,
}) => {
  await family.pay({ others: [{ ...family.numbered('702', 3000), name: 'My husband' }] });
  expect((await office.as('ama').read('auth/account/export')).gifts).toMatchObject([
    { lines: [{ amount_minor: 7000 }], for_others: [{ name: 'My husband', member_number: '702' }] },
  ]);
  await ok(office.as('ama').post('auth/account/close', { password: PASSWORD }));
  expect(JSON.stringify(await app.rows('select * from gifts'))).not.toMatch(/husband|"702"/u);
  expect(await family.history('kwame')).toMatchObject([{ given_minor: 3000 }]);
});
