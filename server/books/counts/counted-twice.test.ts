import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { COUNTS, test } from '#server/testing/test-counts.ts';

const confirm = (office, { _id, version }, reasons = {}) =>
  office.as('grace').post(`${COUNTS}/${_id}/confirm`, { version, ...reasons });

test('the twin of a confirmed count is not posted until that one is reversed', async ({
  office,
  counting,
}) => {
  const [one, other] = [
    await ok(counting.save(counting.sheet())),
    await ok(counting.save(counting.sheet())),
  ];
  await ok(confirm(office, one));
  expect(await refusal(confirm(office, other))).toBe('count_twin twin_reason');
  expect(await counting.inHand()).toBe(100_00);
  await ok(counting.reverse(one));
  await ok(confirm(office, other));
});

test('or until a reason is given, which stays on the count and which check-ledger asks for', async ({
  app,
  office,
  counting,
}) => {
  await counting.posted();
  app.pass(MINUTE_MS);
  const twin = await ok(counting.save(counting.sheet()));
  expect(twin.reasons_needed).toEqual(['twin_reason']);
  const twin_reason = 'The second plate';
  expect(await ok(confirm(office, twin, { twin_reason, payout_reason: 'Unasked' }))).toMatchObject({
    status: 'confirmed',
    twin_reason,
    payout_reason: null,
    reasons_needed: [],
  });
  const [sheet] = await readPdf(await office.as('grace').read(`${COUNTS}/${twin._id}/download`));
  expect(sheet).toContain(twin_reason);
  expect(await app.count(`audit_entries where after::text like '%${twin_reason}%'`)).toBe(1);

  await app.rows('update counts set twin_reason = null');
  expect(await app.brokenRules()).toEqual([expect.stringMatching(/twin/u)]);
  await ok(counting.reverse(twin));
});

test('a wallet entry that looks like a payout is not posted without a reason', async ({
  app,
  office,
  counting,
}) => {
  await office.paid();
  const { net_minor } = await office.settle();
  app.pass(MINUTE_MS);
  const lines = [counting.line('wallet', net_minor, { reference: '1' })];
  const count = await ok(counting.save(counting.sheet(lines)));
  expect(await refusal(confirm(office, count, { twin_reason: 'Another doubt' }))).toBe(
    'count_holds_payout payout_reason',
  );
  await ok(confirm(office, count, { payout_reason: 'Ama sent that very amount' }));

  await app.rows('update counts set payout_reason = null');
  expect(await app.brokenRules()).toEqual([expect.stringMatching(/payout/u)]);
  await ok(counting.reverse(count));
});

test('a twin that was queued with both signatures is kept, and its counter is told that it waits', async ({
  office,
  counting,
}) => {
  await counting.posted();
  const [id, sheet] = [randomUUID(), counting.sheet()];
  const second = await counting.sealed(id, sheet, await counting.setPin());
  expect(await ok(counting.save({ ...sheet, second }, id))).toMatchObject({
    status: 'submitted',
    pin_refused: 'count_twin',
    lines: sheet.lines,
  });
  expect(await office.as('counter').notices('count_waiting')).toHaveLength(1);
  expect(await counting.inHand()).toBe(100_00);
});

test('a reason that was typed with a queued PIN posts an entry that names the gateway', async ({
  counting,
}) => {
  const id = randomUUID();
  const sheet = counting.sheet([
    counting.line('wallet', 500, { reference: '1', name: 'Paystack' }),
  ]);
  const payout_reason = 'A gift from its staff';
  const second = { ...(await counting.sealed(id, sheet, await counting.setPin())), payout_reason };
  expect(await ok(counting.save({ ...sheet, second }, id))).toMatchObject({
    status: 'confirmed',
    payout_reason,
  });
});

test('a known id with other content and no version is refused', async ({ counting }) => {
  const { _id, version } = await ok(counting.save(counting.sheet()));
  const other = counting.sheet(undefined, { service: 'Evening' });
  expect(await refusal(counting.save(other, _id))).toBe('stale_edit');
  await ok(counting.save({ ...other, version }, _id));
});

test('one revision of a count with other content is refused', async ({ counting }) => {
  const [id, edit] = [randomUUID(), { _id: randomUUID(), revision: 1 }];
  const save = (service) => counting.save(counting.sheet(undefined, { edit, service }), id);
  await ok(save('First'));
  await ok(save('First'));
  expect(await refusal(save('Second'))).toBe('stale_edit');
});
