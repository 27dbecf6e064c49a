import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-member.ts';

const LIST = 'member/transactions';
const list = (member, query = '') => ok(member.get(`${LIST}?${query}`));
const idsOf = (gifts) => gifts.map(({ _id }) => _id);

/** Three gifts on 3, 4 and 5 January: paid, paid and partly refunded, and declined. */
async function threeGifts(app, member) {
  async function give(amounts, changes, what) {
    const state = await member.give({ lines: app.lines(amounts), ...changes });
    await app.act(state, what);
    app.pass(DAY_MS);
    await app.sweep();
    return state;
  }
  const tithe = await give({ Tithe: 125_000 }, { note: 'For Ɔsɛe; "100%",\nthanks' }, 'approve');
  const split = await give(
    { Tithe: 7000, Missions: 3000 },
    { cover_fee: true, note: '=SUM(A1:A9)' },
    'approve',
  );
  await app.act(split, 'refund', { amount: 1000 });
  return { tithe, split, failed: await give({ Offering: 2550 }, {}, 'decline') };
}

test("the list is filtered, searched and sorted, and holds only one's own gifts", async ({
  app,
  member,
  other,
}) => {
  const { tithe, split, failed } = await threeGifts(app, member);
  const theirs = await other.give({ giver_present: false });
  for (const [query, expected] of [
    ['', [failed, split, tithe]],
    ['sort=date', [tithe, split, failed]],
    ['sort=-amount', [tithe, split, failed]],
    ['from=2027-01-04&to=2027-01-04', [split]],
    ['status=failed', [failed]],
    [`offering_type_id=${app.typeId('Tithe')}`, [split, tithe]],
    ['q=osee', [tithe]],
    ['q=Ɔsɛe grace', [tithe]],
    ['q=missões', [split]],
    ['q=25,50', [failed]],
    [`q=${split.reference.toLowerCase()}`, [split]],
    [`q=${theirs.reference}`, []],
    ['q=%25', []],
  ]) {
    const { data, total, held } = await list(member, query);
    expect([idsOf(data), total, held], query).toEqual([idsOf(expected), expected.length, 3]);
  }
  expect((await list(member)).data).toMatchObject([
    { total_minor: 2550, given_minor: 0 },
    { total_minor: 10_199, given_minor: 9000, covered_fee_minor: 199, refunded_minor: 1000 },
    { total_minor: 125_000, given_minor: 125_000 },
  ]);
  expect(await outcome(member.get(`${LIST}?from=2027-01-05&to=2027-01-04`))).toBe(
    'end_before_start',
  );
  for (const path of [theirs._id, `${theirs._id}/download`])
    expect(await outcome(member.get(`${LIST}/${path}`))).toBe('gift_not_found');
});

test("a gift under one's member number is listed once paid, without its maker's note or number", async ({
  app,
  member,
}) => {
  const state = await app.give(app.gift({ giver: { member_number: '101' }, note: 'Private' }));
  expect((await list(member)).total).toBe(0);
  await app.act(state, 'approve');
  const { data } = await list(member);
  expect(idsOf(data)).toEqual([state._id]);
  const csv = await ok(member.get(`${LIST}/export/all`));
  expect(JSON.stringify(data) + csv.toString()).not.toMatch(/Private|551234987/u);
  expect((await list(member, 'q=private')).total).toBe(0);
});

test('a cursor meets each gift once, through ties and new arrivals', async ({ app, member }) => {
  const give = () => member.give({ giver_present: false });
  const made = [await give(), await give(), await give(), await give(), await give()];
  const seen = [];
  let page = await list(member, 'limit=2');
  for (; page.next_cursor; page = await list(member, `limit=2&cursor=${page.next_cursor}`)) {
    seen.push(...page.data);
    app.pass(MINUTE_MS);
    await give();
  }
  expect(idsOf([...seen, ...page.data]).toSorted()).toEqual(idsOf(made).toSorted());
});

test('changed_since gives what was made, paid, refunded or claimed after an answer', async ({
  app,
  member,
}) => {
  const paid = async (state) => app.act(state, 'approve').then(() => state);
  await paid(await member.give());
  const refunded = await paid(await member.give());
  const asGuest = app.gift();
  const claimed = await paid(await app.give(asGuest));
  const resting = await member.give({ giver_present: false });
  app.pass(10 * MINUTE_MS);
  const since = `changed_since=${(await list(member)).as_of}`;
  expect(await list(member, since)).toMatchObject({ data: [], held: 3 });

  await app.act(refunded, 'refund', { amount: 100 });
  await ok(member.post('member/gifts/claim', { gift_ids: [asGuest.gift_id] }));
  await paid(await ok(app.byLink(resting, 'pay')));
  const made = await member.give({ giver_present: false });
  expect(idsOf((await list(member, since)).data).toSorted()).toEqual(
    idsOf([refunded, claimed, resting, made]).toSorted(),
  );
});

test('CSV and Excel exports read back as the list, with no formula', async ({ app, member }) => {
  const { tithe, split } = await threeGifts(app, member);
  const download = (query) => ok(member.get(`${LIST}/export/all?${query}`));
  const note = 'For Ɔsɛe; "100%",\nthanks';

  const csv = await download('');
  expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { Date: '05-01-2027', Status: 'Failed', Amount: '25.50', Given: '0.00' },
    { Total: '101.99', 'Refunded or reversed': '10.00', Given: '90.00', Note: "'=SUM(A1:A9)" },
    { Reference: tithe.reference, Given: '1250.00', Note: note },
  ]);

  const [titles, ...rows] = await readSheet(await download('format=xlsx&status=success'));
  const named = (row) => Object.fromEntries(titles.map((title, index) => [title, row[index]]));
  // A formula would be read as its result, not as its text.
  expect(rows.map(named)).toMatchObject([
    { Reference: split.reference, Total: 101.99, Given: 90, Note: '=SUM(A1:A9)' },
    { Date: new Date('2027-01-03'), Given: 1250, Note: note },
  ]);
});
