import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome, PASSWORD } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const tithe = (app, amount, more = {}) => ({ lines: app.lines({ Tithe: amount }), ...more });
const under = (member_number) => ({ giver: { member_number } });

test('a merge moves gifts, a pending payment, the plan and the account, and old receipts still open', async ({
  app,
  office,
  roll,
}) => {
  const login = office.as('member2');
  const a = await roll.add({
    name: 'Kwame Osei',
    member_number: '900',
    born_on: '--03-04',
    groups: ['Ushers'],
  });
  const [b] = await roll.find('102');
  await ok(
    roll.grace.put(`${ROLL}/${b._id}`, { born_on: '1990-03-04', groups: ['Choir', 'ushers'] }),
  );
  const hundred = await office.paid(tithe(app, 10000, under('900')));
  const fifty = await office.paid(tithe(app, 5000), 'member2');
  const plan = await login.plan({
    method: { kind: 'mobile_money', phone: '0551234987', network: 'mtn' },
  });
  const pending = await login.give(tithe(app, 2000));

  const merged = await ok(roll.merge(a, b));
  expect(merged).toMatchObject({
    name: 'Kwame Osei',
    member_number: '900',
    phone: b.phone,
    born_on: '1990-03-04',
    groups: ['Choir', 'Ushers'],
    has_account: true,
    merged: [{ name: b.name, member_number: '102' }],
  });
  expect(await ok(roll.merge(a, b))).toEqual(merged);
  await app.act(pending, 'approve');

  expect(await roll.giftsOf(a)).toEqual([2000, 5000, 10000]);
  expect(await roll.ownGifts('member2')).toEqual([2000, 5000, 10000]);
  expect((await readPdf(await login.read('member/statement?year=2027')))[0]).toContain('170.00');
  expect(await roll.grace.list('church/recurring-offerings')).toMatchObject([
    { _id: plan._id, giver: { member_number: '900' } },
  ]);
  for (const { _id, reference } of [hundred, fifty])
    expect((await readPdf(await login.read(`member/transactions/${_id}/download`)))[0]).toContain(
      reference,
    );

  // The old number still leads to them, and is nobody else's to take.
  await office.paid(tithe(app, 700, under('102')));
  expect(await roll.giftsOf(a)).toContain(700);
  expect(await roll.find('102')).toMatchObject([{ _id: a._id }]);
  expect(await refusal(roll.grace.post(ROLL, { name: 'New', member_number: '102' }))).toBe(
    'member_number_taken member_number',
  );
});

test('merges chain to one person, a payment in flight follows, and a payer’s note stays private', async ({
  app,
  office,
  roll,
}) => {
  const [b, c] = [
    await roll.add({ name: 'B', member_number: 'B' }),
    await roll.add({ name: 'C', member_number: 'C' }),
  ];
  const [[a], [withAccount], [atBethel]] = [
    await roll.find('101'),
    await roll.find('102'),
    await roll.find('101', 'bethel'),
  ];
  const pending = await app.give(app.gift({ ...under('c'), note: 'From an uncle' }));
  await roll.cash([[300, { person_id: c.person_id }]]);
  await ok(roll.merge(b, c));
  await ok(roll.merge(a, b));
  await app.act(pending, 'approve');

  const own = await office.as('member').list('member/transactions');
  expect(own.map(({ given_minor, note }) => [given_minor, note])).toEqual(
    expect.arrayContaining([
      [300, undefined],
      [5000, undefined],
    ]),
  );
  expect((await roll.grace.read(`${ROLL}/${a._id}`)).merged).toHaveLength(2);
  expect(await outcome(roll.merge(a, withAccount))).toBe('both_have_accounts');
  expect(await outcome(roll.merge(a, a))).toBe('same_member');
  expect(await refusal(roll.merge(a, atBethel))).toBe('member_not_found other_id');
  expect(await refusal(roll.merge(a, atBethel, 'bethel'))).toBe('member_not_found id');
});

test('like names are suggested, and a shared phone or surname is not', async ({ roll }) => {
  const phone = '0244000111';
  const added = {};
  for (const each of [
    { name: 'Nii Laryea', phone },
    { name: 'Dede Laryea', phone },
    { name: 'LARYEA, Nii' },
    { name: 'Mrs Dede Korkor Laryea', phone },
    { name: 'Conceição Müller', born_on: '1980-01-02' },
    { name: 'Conceicao Muler', born_on: '1980-01-02' },
    { name: 'Conceição Müller', born_on: '2005-06-07' },
  ])
    added[each.name] = await roll.add(each);
  const pairs = async () =>
    (await roll.grace.list(`${ROLL}/duplicates`))
      .map(({ one, other, alike }) =>
        [...[one.name, other.name].map(String).sort(), ...alike].join('|'),
      )
      .sort();
  expect(await pairs()).toEqual([
    'Conceicao Muler|Conceição Müller|similar_name|born_on',
    'Dede Laryea|Mrs Dede Korkor Laryea|similar_name|phone',
    'LARYEA, Nii|Nii Laryea|name',
  ]);
  await ok(
    roll.grace.post(`${ROLL}/${added['Nii Laryea']._id}/distinct`, {
      other_id: added['LARYEA, Nii']._id,
    }),
  );
  expect(await pairs()).toHaveLength(2);

  // Neither that answer nor a death is forgotten with the entry that held it.
  await ok(roll.grace.put(`${ROLL}/${added['Nii Laryea']._id}`, { status: 'deceased' }));
  const again = await roll.add({ name: 'Nii Laryea' });
  expect(await ok(roll.merge(again, added['Nii Laryea']))).toMatchObject({ status: 'deceased' });
  expect(await pairs()).toHaveLength(2);
});

test('an account sees cash gifts once staff confirm its link, and loses them if the link is undone', async ({
  app,
  users,
  office,
  roll,
}) => {
  const entry = await roll.add({
    name: 'Serwaa, Ama',
    email: 'ama@example.org',
    groups: ['Choir'],
  });
  await roll.cash([[1000, { person_id: entry.person_id }]]);
  await ok(
    users.guest.post(
      'auth/register',
      users.registration({ email: 'ama@example.org', password: PASSWORD }),
    ),
  );
  const waiting = (query = '') => roll.grace.list(`${ROLL}/accounts?q=ama${query}`);
  expect(await waiting()).toEqual([]);
  await app.rows(
    `update accounts set status = 'active', email_confirmed = true where email = 'ama@example.org'`,
  );
  await office.paid({}, 'ama');
  expect(await roll.ownGifts('ama')).toEqual([5000]);

  const [account] = await waiting();
  expect(account.suggestions).toMatchObject([
    { member: { _id: entry._id }, alike: ['name', 'email'] },
  ]);
  const link = (body, role = 'grace') =>
    office.as(role).post(`${ROLL}/accounts/${account._id}/link`, body);
  expect(await outcome(link({}, 'bethel'))).toBe('not_found');
  expect(await outcome(link({ member_id: (await roll.find('101'))[0]._id }))).toBe(
    'already_linked',
  );
  await ok(roll.grace.post(`${ROLL}/accounts/${account._id}/dismiss`, {}));
  expect([await waiting(), await waiting('&dismissed=true')]).toMatchObject([
    [],
    [{ _id: account._id }],
  ]);

  await ok(link({ member_id: entry._id }));
  expect(await roll.ownGifts('ama')).toEqual([1000, 5000]);
  expect(await roll.giftsOf(entry)).toEqual([1000]);
  expect(await office.as('ama').notices('roll_linked')).toHaveLength(1);
  await ok(roll.grace.put(`${ROLL}/${entry._id}`, { name: 'Ama S.' }));
  expect((await users.signIn('ama')).user.name).toBe('Ama Serwaa');
  expect((await office.as('ama').read('auth/account/export')).church_rolls).toMatchObject([
    { church: 'Grace Assembly', name: 'Ama S.' },
  ]);

  expect(await ok(roll.grace.send('DELETE', `${ROLL}/${entry._id}/account`))).toMatchObject({
    has_account: false,
    groups: ['Choir'],
  });
  expect([await roll.ownGifts('ama'), await roll.giftsOf(entry)]).toEqual([[5000], [1000]]);
  expect(
    (await readPdf(await office.as('ama').read('member/statement?year=2027')))[0],
  ).not.toContain('10.00');
  expect(await ok(link({}))).toMatchObject({
    name: 'Ama Serwaa',
    email: 'ama@example.org',
    has_account: true,
  });
});

test('a guest’s gift or named envelope can be attached and detached, and loose cash never', async ({
  app,
  office,
  roll,
}) => {
  const [member] = await roll.find('101');
  const online = await office.paid({ giver: { name: 'A visitor' }, note: 'Private' });
  const hidden = await office.paid({ anonymous: true });
  const unpaid = await app.give(app.gift());
  const others = await office.paid({}, 'member2');
  const [envelope, loose] = await roll.cash([[700, { name: 'Auntie Abena' }], [9900]]);
  const [elsewhere] = await roll.cash([[100, { name: 'Guest' }]], 'bethel');
  const ask = (method, id) => outcome(roll.grace.send(method, `${ROLL}/${member._id}/gifts/${id}`));

  expect((await roll.grace.list(`${ROLL}/guest-gifts`)).map(({ _id }) => _id).sort()).toEqual(
    [online._id, envelope].map(String).sort(),
  );
  for (const id of [loose, hidden._id, unpaid._id, others._id])
    expect(await ask('PUT', id)).toBe('gift_not_attachable');
  expect(await ask('PUT', elsewhere)).toBe('gift_not_found');
  for (const id of [online._id, envelope, envelope]) expect(await ask('PUT', id)).toBe('ok');
  expect(await roll.ownGifts('member')).toEqual([700, 5000]);
  expect(await office.as('member').read(`member/transactions/${online._id}`)).not.toHaveProperty(
    'note',
  );

  // A refund that is posted while it is theirs must leave with the gift.
  await office.refunded('grace', online, 1100);
  expect([await ask('DELETE', online._id), await ask('DELETE', online._id)]).toEqual([
    'ok',
    'gift_not_attached',
  ]);
  const [statement] = await readPdf(await office.as('member').read('member/statement?year=2027'));
  expect(statement).toMatch(/Cash Tithe 7\.00 Total 7\.00/u);
});
