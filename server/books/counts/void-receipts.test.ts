import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { COUNTS, test } from '#server/testing/test-counts.ts';

const envelope = (counting, minor) => [counting.line('envelope', minor, { member_number: '101' })];
const referenceOf = async (app, { _id }) =>
  (await app.rows(`select reference from gifts where sheet_id = '${_id}'`))[0].reference;
const receiptsOf = (app) =>
  app.rows(
    "select channel, text from messages where purpose like 'receipt%' and status <> 'withdrawn' order by created_at",
  );

for (const channel of ['mail', 'sms']) {
  test(`a receipt by ${channel} is declared void when its count is reversed, and by the one that replaces it`, async ({
    app,
    office,
    counting,
  }) => {
    const grace = office.as('grace');
    await ok(grace.put(`${COUNTS}/settings`, { receipts_by_sms: channel === 'sms' }));
    const wrong = await counting.posted(envelope(counting, 50_00));
    await app.rows("update messages set status = 'sent'");
    app.pass(MINUTE_MS);
    await ok(counting.reverse(wrong));
    app.pass(MINUTE_MS);
    const right = await counting.posted(envelope(counting, 40_00), { replaces_id: wrong._id });

    const reference = await referenceOf(app, wrong);
    const isVoid = expect.stringMatching(new RegExp(`${reference}[^]*void`, 'u'));
    const receipts = await receiptsOf(app);
    expect(receipts).toEqual([
      { channel, text: expect.not.stringContaining('void') },
      { channel, text: isVoid },
      { channel, text: isVoid },
    ]);
    expect(receipts[2].text).toContain(await referenceOf(app, right));
    const [page] = await readPdf(await grace.read(`${COUNTS}/${right._id}/download?what=receipts`));
    expect(page).toContain('void');
  });
}

test('a receipt that never went is not declared void', async ({ app, counting }) => {
  const wrong = await counting.posted(envelope(counting, 50_00));
  await app.rows("update messages set status = 'withdrawn'");
  await ok(counting.reverse(wrong));
  expect(await receiptsOf(app)).toEqual([]);
});
