import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { writeSetting } from '#server/platform/installation/settings.ts';
import { PUBLIC_URL, test, WALLET } from '#server/testing/test-app.ts';

describe('one gift, one charge', () => {
  test('a gift sent four times, two of them at once, is charged once', async ({ app }) => {
    const request = app.gift();
    const first = await app.give(request);
    const again = [
      await app.give(request),
      ...(await Promise.all([app.give(request), app.give(request)])),
    ];

    expect(first).toMatchObject({
      status: 'pending',
      next_step: 'approve_prompt',
      total_minor: 5000,
      currency: 'GHS',
    });
    expect(again).toEqual([first, first, first]);
    expect(app.world.calls).toEqual(['POST /charge']);
    expect(await app.count('gifts')).toBe(1);

    const second = await app.give(app.gift());
    expect(second.reference).not.toBe(first.reference);
    expect(app.world.transactions).toHaveLength(2);
  });

  test('a request that comes a year late gets the state of its gift', async ({ app }) => {
    const request = app.gift();
    await app.act(await app.give(request), 'approve');
    app.pass(365 * DAY_MS);
    await app.rows("update churches set status = 'declined'");

    expect(
      await app.give({ ...request, gift_id: request.gift_id.toUpperCase(), attempt: 2 }),
    ).toMatchObject({ status: 'success' });
    expect(app.world.transactions).toHaveLength(1);
  });

  test('other terms under the same id are refused, but another order of lines is not', async ({
    app,
  }) => {
    const request = app.gift({
      lines: app.lines({ Tithe: 7000, Missions: 3000 }),
      cover_fee: true,
    });
    const { reference } = await app.give(request);
    const bethel = (await app.get('church/verify/BETHEL')).body;

    for (const change of [
      { lines: app.lines({ Tithe: 7001, Missions: 3000 }) },
      { lines: app.lines({ Tithe: 7000, Offering: 3000 }) },
      { church_id: bethel._id },
      { currency: 'USD' },
      { cover_fee: false },
      { total_minor: 10_100 },
    ]) {
      const { status, body } = await app.post('give/initialize', { ...request, ...change });
      expect([status, body.code]).toEqual([409, 'gift_conflict']);
    }
    expect(await app.give({ ...request, lines: request.lines.toReversed() })).toMatchObject({
      reference,
    });
    expect(app.world.transactions).toHaveLength(1);
  });
});

describe('what the gateway is asked', () => {
  test("a wallet is prompted for the church's subaccount, which bears the fee", async ({ app }) => {
    const { reference } = await app.give(
      app.gift({ method: { kind: 'mobile_money', phone: '+233 27 000 1234' } }),
    );
    expect(app.world.transactions).toMatchObject([
      {
        reference: `${reference}-1`,
        amount: 5000,
        subaccount: 'ACCT_demograce',
        bearer: 'subaccount',
        transactionCharge: 0,
        email: `${reference.toLowerCase()}@give.example.org`,
        wallet: { phone: '0270001234', provider: 'atl' },
      },
    ]);
  });

  test("the giver's choice of network wins over the number's", async ({ app }) => {
    await app.give(
      app.gift({ method: { kind: 'mobile_money', phone: WALLET, network: 'telecel' } }),
    );
    expect(app.world.transactions[0].wallet.provider).toBe('vod');
  });

  test('a card gets one checkout page, which returns to the gift', async ({ app }) => {
    const request = app.gift({ method: { kind: 'card' }, giver: { phone: '+49 151 23456789' } });
    const state = await app.give(request);

    expect(state).toMatchObject({ status: 'pending', next_step: 'open_checkout' });
    expect((await fetch(state.authorization_url)).status).toBe(200);
    expect((await app.give(request)).authorization_url).toBe(state.authorization_url);
    expect(app.world.transactions).toMatchObject([
      { checkout: { callbackUrl: `${PUBLIC_URL}/give/${state.reference}#${state.link_secret}` } },
    ]);
  });

  test('a covered fee is added, but never beyond the total that was shown', async ({ app }) => {
    const covered = { lines: app.lines({ Tithe: 10_000 }), cover_fee: true };
    expect((await app.give(app.gift(covered))).total_minor).toBe(10_199);
    expect((await app.give(app.gift({ ...covered, total_minor: 20_000 }))).total_minor).toBe(
      10_199,
    );

    await writeSetting(app.ctx.db, 'fees', { gateway_basis_points: 300, platform_basis_points: 0 });
    expect((await app.give(app.gift({ ...covered, total_minor: 10_199 }))).total_minor).toBe(
      10_199,
    );
    expect(app.world.transactions.map((each) => each.amount)).toEqual([10_199, 10_199, 10_199]);
  });

  test('a currency without parts is sent in hundredths, and booked whole', async ({ app }) => {
    await app.rows("update churches set currency = 'XOF'");
    const state = await app.give(app.gift({ currency: 'XOF', method: { kind: 'card' } }));
    await app.act(state, 'approve');

    expect(app.world.transactions[0].amount).toBe(500_000);
    expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, 'gateway_fees Tithe': 98 });
  });
});

describe('whose gift it is', () => {
  const giverOf = async (app, { _id }) =>
    (
      await app.rows(
        `select p.*, g.member_number from gifts g join people p on p.id = g.person_id where g.id = '${_id}'`,
      )
    )[0];

  test("a member number makes it that member's, whoever pays", async ({ app }) => {
    const state = await app.give(app.gift({ giver: { member_number: ' 101 ', name: 'A Cousin' } }));
    expect(
      await app.rows(
        `select name from gifts g join roll_entries r on r.id = entry_id where g.id = '${state._id}'`,
      ),
    ).toEqual([{ name: 'Abena Mensah' }]);
  });

  test("a member's phone number alone does not", async ({ app }) => {
    const method = { kind: 'mobile_money', phone: '0240002000' };
    const givers = [
      await giverOf(app, await app.give(app.gift({ method }))),
      await giverOf(app, await app.give(app.gift({ method }))),
    ];
    expect(givers.map((giver) => giver.kind)).toEqual(['guest', 'guest']);
    expect(givers[0].id).not.toBe(givers[1].id);
  });

  test("an unknown member number leaves it a guest's, and is kept for staff", async ({ app }) => {
    const state = await app.give(app.gift({ giver: { member_number: '9999' } }));
    expect(await giverOf(app, state)).toMatchObject({ kind: 'guest', member_number: '9999' });
  });

  test('an anonymous guest has no name or number', async ({ app }) => {
    const state = await app.give(app.gift({ anonymous: true, giver: { name: 'Kofi' } }));
    expect(await giverOf(app, state)).toMatchObject({ name: null, phone: null, email: null });
  });

  test('its reference shows nothing personal, nor the id that could claim it', async ({ app }) => {
    const request = app.gift({
      note: 'For Auntie',
      giver: { name: 'Kofi', email: 'kofi.a@example.org', member_number: '101' },
    });
    const state = await app.give(request);
    await app.act(state, 'approve');

    const shown = JSON.stringify(await app.verify(state));
    for (const secret of [request.gift_id, 'Auntie', 'Kofi', 'kofi.a', 'Abena', '551234987']) {
      expect(shown).not.toContain(secret);
    }
    expect(state.reference).toMatch(/^[\dA-Z]{20}$/);
  });
});

describe('bad input', () => {
  test('is refused with the field, and stores nothing', async ({ app }) => {
    const tithe = (amount) => ({ lines: app.lines({ Tithe: amount }) });
    const wallet = (phone, network?) => ({ method: { kind: 'mobile_money', phone, network } });
    const [waiting] = (await app.get('search/churches/autocomplete?q=NEWDAWN')).body.data;
    const youthCamp = (await app.get('church/verify/BETHEL')).body.offering_types.at(-1);
    const tables = ['gifts', 'payments', 'attempts', 'people', 'audit_entries', 'messages'];
    const sizes = () => Promise.all(tables.map((table) => app.count(table)));
    const before = await sizes();

    for (const [change, status, code, field] of [
      [tithe(0), 400, 'invalid_request', 'lines.0.amount_minor'],
      [tithe(-5000), 400, 'invalid_request', 'lines.0.amount_minor'],
      [tithe(50.5), 400, 'invalid_request', 'lines.0.amount_minor'],
      [tithe('5000'), 400, 'invalid_request', 'lines.0.amount_minor'],
      [tithe(1e21), 400, 'invalid_request', 'lines.0.amount_minor'],
      [tithe(9), 422, 'amount_too_small', 'lines.0.amount_minor'],
      [tithe(Number.MAX_SAFE_INTEGER), 422, 'amount_too_large', 'lines.0.amount_minor'],
      [
        { lines: app.lines({ Tithe: 6_000_000, Missions: 6_000_000 }) },
        422,
        'amount_too_large',
        'lines',
      ],
      [{ lines: [...tithe(5).lines, ...tithe(50).lines] }, 400, 'invalid_request', 'lines'],
      [{ lines: [] }, 400, 'invalid_request', 'lines'],
      [{ total_minor: 4999 }, 422, 'total_too_low', 'total_minor'],
      [{ gift_id: 'abc' }, 400, 'invalid_request', 'gift_id'],
      [{ church_id: randomUUID() }, 404, 'church_not_found', 'church_id'],
      [{ church_id: waiting._id }, 422, 'church_not_approved', 'church_id'],
      [
        { lines: [{ offering_type_id: youthCamp._id, amount_minor: 100 }] },
        422,
        'offering_type_not_accepted',
        'lines.0.offering_type_id',
      ],
      [{ currency: 'USD' }, 422, 'wrong_currency', 'currency'],
      [{ currency: 'EUR' }, 400, 'invalid_request', 'currency'],
      [wallet('05512'), 422, 'invalid_phone', 'method.phone'],
      [wallet('+4915123456789'), 422, 'invalid_phone', 'method.phone'],
      [wallet('0231234567'), 400, 'invalid_request', 'method.network'],
      [wallet(WALLET, 'glo'), 400, 'invalid_request', 'method.network'],
      [{ giver: { phone: '+49 1' } }, 422, 'invalid_phone', 'giver.phone'],
      [{ giver: { email: 'a@b' } }, 422, 'invalid_email', 'giver.email'],
      [{ giver: { name: 'half \uD83D' } }, 400, 'invalid_request', 'giver.name'],
      [{ note: 'nul \0' }, 400, 'invalid_request', 'note'],
      [{ note: 'x'.repeat(281) }, 400, 'invalid_request', 'note'],
      [{ note: 'x'.repeat(40_000) }, 413, 'body_too_large', 'body'],
      [{ attempt: 0 }, 400, 'invalid_request', 'attempt'],
      [{ tapped_at: 'Sunday' }, 400, 'invalid_request', 'tapped_at'],
      [{ method: { kind: 'saved_card' } }, 401, 'sign_in_required', 'method.kind'],
      [{ recurring: { frequency: 'weekly' } }, 401, 'sign_in_required', 'recurring'],
    ]) {
      const answer = await app.post('give/initialize', app.gift(change));
      expect([answer.status, answer.body.code, answer.body.details[0].field]).toEqual([
        status,
        code,
        field,
      ]);
      expect(answer.body.message).toContain(field);
    }
    expect(await sizes()).toEqual(before);
    expect(app.world.calls).toEqual([]);
  });

  test("a device's wrong clock neither refuses a gift nor dates it", async ({ app }) => {
    for (const tapped_at of [
      '0000-01-01T00:00:00Z',
      '1970-01-01T00:00:00Z',
      '9999-12-31T23:59:59-12:00',
    ]) {
      expect(await app.give(app.gift({ tapped_at }))).toMatchObject({
        status: 'pending',
        gift: { gift_day: '2027-01-03' },
      });
    }
  });
});
