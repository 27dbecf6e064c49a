import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { ok, PASSWORD } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { cashOf, COUNTS, PIN, test } from '#server/testing/test-counts.ts';

test('a count that is sent or confirmed many times, at once and late, is stored and posted once', async ({
  app,
  counting,
  office,
}) => {
  const [id, edit] = [randomUUID(), randomUUID()];
  const early = counting.sheet([counting.line('loose', 100)], {
    signed: false,
    version: '',
    edit: { _id: edit, revision: 1 },
  });
  const body = counting.sheet(undefined, { version: '', edit: { _id: edit, revision: 2 } });
  await office.as('counter').list(COUNTS);
  await office.as('grace').list(COUNTS);
  const [signed] = await Promise.all([1, 2, 3].map(() => ok(counting.save(body, id))));
  expect(await ok(counting.save(early, id))).toEqual(signed);
  await Promise.all([
    ok(counting.confirm(signed)),
    ok(counting.confirm(signed)),
    ok(counting.save(body, id)),
  ]);
  for (const again of [early, body, { ...body, edit: undefined }])
    expect((await ok(counting.save(again, id))).status).toBe('confirmed');
  expect([await app.count('counts'), await app.count('gifts'), await counting.inHand()]).toEqual([
    1, 1, 10_000,
  ]);
  expect(await refusal(counting.save(counting.sheet([counting.line('loose', 1)]), id))).toBe(
    'count_locked',
  );
  expect(await refusal(office.as('grace').send('DELETE', `${COUNTS}/${id}`))).toBe('count_locked');
});

test('one person cannot give both signatures, and a change needs the first one again', async ({
  counting,
  office,
}) => {
  const first = await ok(counting.save(counting.sheet()));
  expect(await refusal(counting.confirm(first, 'counter'))).toBe('same_signer');
  expect((await ok(counting.save(counting.sheet(), first._id, 'grace'))).first.name).toBe(
    'Isaac Quaye',
  );

  const more = counting.sheet([counting.line('loose', 20_000)], { version: first.version });
  const changed = await ok(counting.save({ ...more, signed: false }, first._id, 'grace'));
  expect(changed).toMatchObject({ status: 'draft', first: null });
  expect(await refusal(counting.confirm(first))).toBe('stale_edit');
  expect(await refusal(counting.confirm(changed))).toBe('count_not_signed');
  expect(
    await refusal(counting.save(counting.sheet(undefined, { version: first.version }), first._id)),
  ).toBe('stale_edit');

  const again = await ok(counting.save(more, first._id, 'grace'));
  expect(await refusal(counting.confirm(again))).toBe('same_signer');
  expect(await ok(counting.confirm(again, 'counter'))).toMatchObject({
    status: 'confirmed',
    giving_minor: 20_000,
  });

  const never = await ok(counting.save(counting.sheet([], { signed: false })));
  const once = await ok(counting.save(counting.sheet()));
  for (const { _id } of [never, once])
    await ok(office.as('counter').send('DELETE', `${COUNTS}/${_id}`));
  expect((await office.as('grace').list(COUNTS)).map((row) => row.status).sort()).toEqual([
    'confirmed',
    'withdrawn',
  ]);
  expect(await refusal(counting.confirm(once))).toBe('count_not_signed');
});

test('a count that cannot be signed is refused with the cause, and its draft stays', async ({
  app,
  counting,
}) => {
  const { line, sheet } = counting;
  const draft = await ok(counting.save(sheet(undefined, { signed: false, cash: [] })));
  const wallet = (reference) => line('wallet', 500, { reference });
  const cases = [
    [sheet(undefined, { day: '2027-01-04' }), 'day_in_future day'],
    [sheet(undefined, { day: '2025-01-03' }), 'day_too_old day'],
    [sheet([]), 'count_empty lines'],
    [
      sheet(undefined, { cash: cashOf(9900), difference_reason: ' ' }),
      'difference_unexplained difference_reason',
    ],
    [sheet([wallet('AB-1'), wallet(' ab1')]), 'wallet_id_used lines.1.reference'],
    [sheet([wallet('--')]), 'invalid_request lines.0.reference'],
    [sheet([line('envelope', 100)]), 'invalid_request lines.0.name'],
    [sheet([line('cheque', 10 ** 12)]), 'amount_too_large lines.0.amount_minor'],
    [
      sheet([line('loose', 100, { offering_type_id: randomUUID() })]),
      'offering_type_not_accepted lines.0.offering_type_id',
    ],
    [sheet(undefined, { replaces_id: randomUUID() }), 'count_not_found replaces_id'],
  ];
  for (const [body, expected] of cases)
    expect(await refusal(counting.save({ ...body, version: draft.version }, draft._id))).toBe(
      expected,
    );
  expect(await app.rows('select status, version from counts')).toEqual([
    { status: 'draft', version: draft.version },
  ]);
});

test("a wallet's transaction id counts once in a church, and a payout is warned of", async ({
  office,
  counting,
}) => {
  const wallet = (reference, minor = 500) => counting.line('wallet', minor, { reference });
  const count = await counting.posted([wallet('7788 99')]);
  const again = counting.sheet([wallet('778899')]);
  expect(await refusal(counting.save(again))).toBe('wallet_id_used lines.0.reference');
  expect((await office.as('counter').read(`${COUNTS}/kit`)).wallet_ids).toEqual(['778899']);
  expect(await office.as('grace').list(`${COUNTS}?q=7788-99`)).toMatchObject([{ _id: count._id }]);
  await ok(counting.save(again, undefined, 'bethel'));
  await ok(counting.reverse(count));
  await ok(counting.save(again));

  await office.paid();
  const { net_minor } = await office.settle();
  const { lines } = await ok(
    counting.save(counting.sheet([wallet('1', net_minor), wallet('2', net_minor + 1)])),
  );
  expect(lines.map((line) => line.like_settlement)).toEqual([true, undefined]);
});

test('a PIN confirms on the same phone, sealed to that very sheet, and a wrong one loses nothing', async ({
  app,
  office,
  counting,
}) => {
  const grace = office.as('grace');
  expect(await refusal(grace.put(`${COUNTS}/pin`, { pin: '123456', password: PASSWORD }))).toBe(
    'easy_pin pin',
  );
  expect(await refusal(grace.put(`${COUNTS}/pin`, { pin: PIN, password: 'guess' }))).toBe(
    'wrong_password password',
  );
  const [second, own, outsider] = [
    await counting.setPin(),
    await counting.setPin('counter'),
    await counting.setPin('bethel'),
  ];
  async function offline(user, { pin = PIN, changes = {} } = {}) {
    const [id, body] = [randomUUID(), counting.sheet()];
    const sent = {
      ...body,
      ...changes,
      second: await counting.sealed(id, body, user, pin),
      edit: { _id: id, revision: 1 },
    };
    await ok(counting.save(sent, id));
    return ok(counting.save(sent, id));
  }
  expect(await offline(second)).toMatchObject({
    status: 'confirmed',
    by_pin: true,
    second: { _id: second },
  });
  expect(await grace.notices('count_pin_used')).toHaveLength(1);

  const waiting = (pin_refused) => ({ status: 'submitted', pin_refused });
  expect(await offline(own)).toMatchObject(waiting('same_signer'));
  expect(await offline(outsider)).toMatchObject(waiting('not_a_counter'));
  expect(
    await offline(second, { changes: counting.sheet([counting.line('loose', 5000)]) }),
  ).toMatchObject(waiting('wrong_pin'));
  const count = await offline(second, { pin: '000001' });
  expect(count).toMatchObject(waiting('wrong_pin'));

  const byPin = (pin) => refusal(counting.confirm(count, 'counter', { user_id: second, pin }));
  for (let tries = 1; tries < 5; tries += 1)
    expect(await byPin('000002')).toBe('wrong_pin second.pin');
  expect(await byPin(PIN)).toBe('too_many_tries second.pin');
  app.pass(DAY_MS);
  expect(await byPin(PIN)).toBe('ok');
  expect(await counting.inHand()).toBe(20_000);

  await ok(office.as('counter').post('auth/account/close', { password: PASSWORD }));
  expect(await app.count('count_pins')).toBe(2);
});
