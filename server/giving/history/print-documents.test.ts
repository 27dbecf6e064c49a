import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-member.ts';

const pagesOf = async (answering) => readPdf(await ok(answering));
const textOf = async (answering) => (await pagesOf(answering)).join(' ');
const givenOn = (page) => /Given GH₵ ?([\d,.-]+)/u.exec(page)?.[1];

test('receipts and statements print ₵, ɛ and ɔ in all four languages, and a link names nobody', async ({
  app,
  member,
}) => {
  await ok(member.send('PUT', 'auth/profile', { name: 'Ɔsɛe Kɔdwo' }));
  const state = await member.give({ cover_fee: true, note: 'Aseda' });
  const receipt = `member/transactions/${state._id}/download`;
  expect(await outcome(member.get(receipt))).toBe('gift_not_paid');
  await app.act(state, 'approve');

  for (const [language, type, receiptTitle, statementTitle] of [
    ['en', 'Tithe', 'Receipt', 'Statement of giving'],
    ['de', 'Zehnter', 'Spendenbeleg', 'Spendenübersicht'],
    ['fr', 'Dîme', 'Reçu', 'Relevé des dons'],
    ['pt', 'Dízimo', 'Recibo', 'Declaração de donativos'],
  ]) {
    for (const [path, title] of [
      [receipt, receiptTitle],
      ['member/statement', statementTitle],
    ]) {
      const text = await textOf(member.get(`${path}?language=${language}`));
      for (const part of [title, type, 'Ɔsɛe Kɔdwo', 'Grace Assembly', state.reference])
        expect(text).toContain(part);
      expect(text).toMatch(/GH₵ ?50\.00/u);
      expect(text).not.toMatch(/documents\.|messages\.|\{\{/u);
    }
  }
  expect(await textOf(member.get(receipt))).toMatch(/Aseda.*Total paid GH₵ ?51\.00/u);
  const linked = await textOf(member.get(`give/${state.reference}/receipt`));
  expect(linked).toContain(state.reference);
  expect(linked).not.toMatch(/Ɔsɛe|Aseda/u);
});

test('a statement equals the ledger for each church, with refunds and claimed guest gifts', async ({
  app,
  member,
  other,
}) => {
  async function paid(giving) {
    const state = await giving;
    await app.act(state, 'approve');
    return state;
  }
  const lines = app.lines({ Tithe: 7000, Missions: 3000 });
  await app.act(await paid(member.give({ lines, cover_fee: true })), 'refund', { amount: 1000 });
  const asGuest = app.gift({ lines: app.lines({ Tithe: 2500 }) });
  const claimed = await paid(app.give(asGuest));
  await app.act(claimed, 'refund', { amount: 100 });
  await ok(member.post('member/gifts/claim', { gift_ids: [asGuest.gift_id] }));
  await app.act(claimed, 'refund', { amount: 200 });
  const bethel = (await app.get('church/verify/BETHEL')).body._id;
  await paid(member.give({ church_id: bethel, lines: app.lines({ Offering: 123_456 }) }));
  await paid(other.give());
  await member.give({ giver_present: false });

  const pages = await pagesOf(member.get('member/statement?year=2027'));
  const grace = pages.find((page) => page.includes('Grace Assembly'));
  expect(pages).toHaveLength(2);
  expect(new Set(pages.map(givenOn))).toEqual(new Set(['1,234.56', '112.00']));
  expect(grace).toContain('Tithe 85.00 Missions 27.00 Total 112.00');
  expect(grace).toContain(`${claimed.reference} Mobile money Tithe (3.00 refunded) 22.00`);
  // The other member's 50.00 is the rest of the ledger's tithe.
  expect(await app.balances()).toMatchObject({
    'giving Tithe': -8500 - 5000,
    'giving Missions': -2700,
    'giving Offering': -123_456,
  });
  const { data } = await ok(member.get('member/transactions'));
  expect(data.reduce((total, gift) => total + gift.given_minor, 0)).toBe(11_200 + 123_456);
  const alone = await pagesOf(member.get(`member/statement?church_id=${bethel}`));
  expect(alone.map(givenOn)).toEqual(['1,234.56']);
});

test("case 14: a December gift refunded in January nets its own year's statement to zero, and not the next", async ({
  app,
  member,
}) => {
  app.setTime('2026-12-28T10:00Z');
  const state = await member.give({ lines: app.lines({ Tithe: 20_000 }) });
  await app.act(state, 'approve');
  const statement = (query) => textOf(member.get(`member/statement?${query}`));
  expect(givenOn(await statement('from=2026-12-28&to=2026-12-28'))).toBe('200.00');

  app.setTime('2027-01-04T10:00Z');
  await app.act(state, 'refund');
  const [old, current] = [await statement('year=2026'), await statement('')];
  expect([givenOn(old), givenOn(current)]).toEqual(['0.00', '0.00']);
  expect(old).toContain('Tithe (200.00 refunded) 0.00');
  expect(current).toContain('No gift is recorded');
});
