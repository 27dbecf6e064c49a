import { expect } from 'vitest';
import { STATEMENTS_KEPT_DAYS, WALLET_LAPSES_DAYS } from '#common/members/roll.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { COUNTS, test } from '#server/testing/test-counts.ts';
import { ROLL } from '#server/testing/test-roll.ts';

const AMA = { name: 'Ama Zed', member_number: '00861', born_on: '1980-05-04' };
const CONTACTS = { sms: { phone: '+233245550199' }, mail: { email: 'ama@example.org' } };
const add = (office, fields) => ok(office.as('grace').post(ROLL, fields));
const give = (counting, { person_id }) =>
  counting.posted([
    counting.line('envelope', 43_00, { person_id }),
    counting.line('envelope', 14_00, { person_id }),
  ]);
const bySms = (office, receipts_by_sms) =>
  ok(office.as('grace').put(`${COUNTS}/settings`, { receipts_by_sms }));
const linkIn = (text) => `receipts/${/\/r\/(\w+)/u.exec(text)[1]}`;

for (const [channel, contact] of Object.entries(CONTACTS)) {
  test(`a receipt by ${channel} to an unconfirmed contact is a link that asks for a second fact`, async ({
    app,
    office,
    counting,
    users,
  }) => {
    await bySms(office, channel === 'sms');
    const ama = await add(office, { ...AMA, ...contact });
    const count = await give(counting, ama);
    const inbox = () => users.inbox(Object.values(contact)[0]);
    const link = linkIn((await inbox())[0]);
    const open = (fact) => users.guest.post(link, { fact });
    expect(await outcome(open('862'))).toBe('wrong_fact');
    const receipt = await ok(open('861'));
    expect(receipt).toMatchObject({ name: 'Ama Zed', total_minor: 57_00, is_void: false });

    await ok(counting.reverse(count));
    expect(await ok(open('4 May 1980'))).toMatchObject({ is_void: true });
    expect(await inbox()).toEqual([expect.any(String), expect.stringContaining('void')]);
    const sent = await app.rows(
      "select subject, text, html from messages where purpose like 'receipt%'",
    );
    for (const kept of ['57.00', '43.00', '00861', receipt.lines[0].reference])
      expect(JSON.stringify(sent)).not.toContain(kept);

    await ok(office.as('grace').put(`${ROLL}/${ama._id}`, { phone: '', email: 'zed@example.org' }));
    expect(await outcome(open('861'))).toBe('not_found');
  });
}

test("wrong answers count against all of a member's links, and a link runs out", async ({
  app,
  office,
  counting,
  users,
}) => {
  const ama = await add(office, { ...AMA, ...CONTACTS.mail });
  await give(counting, ama);
  await give(counting, ama);
  const links = (await users.inbox(ama.email)).map(linkIn);
  const open = (index, fact) => outcome(users.guest.post(links[index % 2], { fact }));
  const guesses = await Promise.all([1, 2, 3, 4, 5, 6, 7].map((guess) => open(guess, `${guess}`)));
  expect(guesses.filter((each) => each !== 'wrong_fact')).toEqual(['link_locked']);
  await ok(office.as('grace').put(`${ROLL}/${ama._id}`, { born_on: '1980-04-05' }));
  expect(await open(0, '5/4/1980')).toBe('ok');
  for (const guess of [1, 2, 3, 4, 5, 6]) await open(guess, `${guess}`);
  app.pass(7 * DAY_MS);
  expect(await open(0, '861')).toBe('link_locked');
  app.pass(STATEMENTS_KEPT_DAYS * DAY_MS);
  expect(await open(0, '861')).toBe('not_found');
});

test('a member with no second fact gets a receipt only at a wallet that staff confirmed within a year', async ({
  app,
  office,
  counting,
  users,
}) => {
  await bySms(office, true);
  const ama = await add(office, { name: 'Ama Zed', ...CONTACTS.sms, ...CONTACTS.mail });
  const confirmWallet = (phone, daysAgo) => {
    const at = new Date(app.ctx.clock.now().getTime() - daysAgo * DAY_MS).toISOString();
    return app.rows(`insert into wallet_answers (id, church_id, phone, entry_id, answered_at, used_at)
      values (gen_random_uuid(), '${ama.church_id}', '${phone}', '${ama._id}', '${at}', '${at}')`);
  };
  await confirmWallet(ama.phone, WALLET_LAPSES_DAYS + 1);
  await give(counting, ama);
  expect(await app.count("messages where purpose like 'receipt%'")).toBe(0);

  await confirmWallet('+233245550198', 30);
  await give(counting, ama);
  expect(await users.inbox('+233245550198')).toEqual([expect.stringContaining('57.00')]);
});
