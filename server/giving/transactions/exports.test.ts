import readXlsx from 'read-excel-file/node';
import { expect, onTestFinished, vi } from 'vitest';
import { ROWS_HEADER } from '#common/platform/api/wire.ts';
import { copyGift } from '#server/testing/copy-rows.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS, SETTLEMENTS, test } from '#server/testing/test-church.ts';

const FORMULA = '=HYPERLINK("x","Ɔsɛe, ₵")';
const COPIES = 1000;

async function sheetOf(answering) {
  const [{ data }] = await readXlsx(await ok(answering));
  const [titles, ...rows] = data;
  return rows.map((row) => Object.fromEntries(titles.map((title, at) => [title, row[at]])));
}

test('exports read back with their amounts, and what people typed is never a formula', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  const lines = app.lines({ Tithe: 123_400, Missions: 600 });
  const gift = await office.paid({ lines, note: FORMULA, giver: { name: '@Kofi' } });
  await office.refunded('grace', gift, 4000);
  await office.settle({ shortBy: 50 });
  await ok(grace.post('church/users', { name: '+Ama', phone: '0241112222', role: 'viewer' }));

  const texts = { Reference: gift.reference, 'Offering type': 'Tithe 1,234.00; Missions 6.00' };
  expect(await csvOf(grace.get(`${GIFTS}/export/all`))).toMatchObject([
    {
      ...texts,
      Date: '03-01-2027',
      'Given by': "'@Kofi",
      Note: `'${FORMULA}`,
      'Refunded or reversed': '40.00',
      Net: '1175.82',
    },
  ]);
  expect(await sheetOf(grace.get(`${GIFTS}/export/all?format=xlsx`))).toMatchObject([
    { ...texts, Date: new Date('2027-01-03'), 'Given by': '@Kofi', Note: FORMULA, Net: 1175.82 },
  ]);
  expect(await sheetOf(grace.get(`${SETTLEMENTS}/export/all?format=xlsx`))).toMatchObject([
    { Fees: 24.18, Refunded: 40, Difference: -0.5, Net: 1175.32 },
  ]);
  expect(await csvOf(grace.get('church/users/export/all?role=viewer'))).toMatchObject([
    { Name: "'+Ama", Phone: "'+233241112222" },
  ]);
  expect((await csvOf(grace.get(`${GIFTS}/report?format=csv`))).map((row) => row.Given)).toEqual([
    '1194.19',
    '5.81',
    '1200.00',
  ]);
});

test('a large export reaches its reader before its last rows are read, and has each row once', async ({
  app,
  users,
  signal,
}) => {
  const gift = await app.give(app.gift());
  await app.act(gift, 'decline');
  await copyGift(app, gift, COPIES);
  const { access_token } = await users.signIn('grace');
  let [text, batches] = ['', 0];
  let release;
  const reading = new Promise((resolve) => (release = resolve));
  signal.addEventListener('abort', release);
  const { db } = app.ctx;
  const execute = db.execute.bind(db);
  // Later batches wait for the reader, so an export that is built first and sent after would hang.
  const held = vi.spyOn(db, 'execute').mockImplementation(async (query) => {
    if (db.dialect.sqlToQuery(query).sql.includes('ledger_lines') && ++batches > 1) await reading;
    return execute(query);
  });
  onTestFinished(() => held.mockRestore());

  const response = await fetch(`${app.origin}/api/v2/${GIFTS}/export/all`, {
    // Compression would hold back rows this alike until it had many more.
    headers: { authorization: `Bearer ${access_token}`, 'accept-encoding': 'identity' },
  });
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes('COPY')) release();
  }
  const copies = text.match(/COPY\d+/gu);
  expect([copies.length, new Set(copies).size]).toEqual([COPIES, COPIES]);
  expect(batches).toBeGreaterThan(1);
  expect(response.headers.get(ROWS_HEADER)).toBe(String(COPIES + 1));
});
