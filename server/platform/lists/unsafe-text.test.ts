import { strFromU8, unzipSync } from 'fflate';
import { expect } from 'vitest';
import { line } from '#common/platform/api/fields.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { GIFTS, test } from '#server/testing/test-church.ts';

const UNSAFE = /[\uFFFE\uFFFF\u202E]/u;

test("a guest's name is cleaned on the way in", async ({ app }) => {
  await app.give(app.gift({ giver: { name: '\u202E Ama\uFFFF Z\u200Bed' } }));
  expect(await app.count(`people where name = 'Ama Zed'`)).toBe(1);
});

test('joiners, flags and letters of any script stay, and a name of nothing but marks is none', () => {
  for (const name of [
    'Ɔsɛe',
    'علی\u200Cرضا',
    '👨\u200D👩\u200D👧',
    '🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
  ])
    expect(line(50).parse(name)).toBe(name);
  expect(line(50).safeParse('\u202E\u200B').success).toBe(false);
});

test('an export is a valid file whatever is already stored', async ({ app, office }) => {
  await app.act(await app.give(app.gift({ giver: { name: 'Ama Zed' } })), 'approve');
  await app.rows(`update people set name = '\u202E=Ama\uFFFF\uFFFE Zed' where name = 'Ama Zed'`);
  const download = (format) => ok(office.as('grace').get(`${GIFTS}/export/all?format=${format}`));
  const xml = Object.values(unzipSync(await download('xlsx')))
    .map((part) => strFromU8(part))
    .join('');
  const csv = String(await download('csv'));
  expect(xml).toContain('=Ama Zed');
  expect(csv).toContain(",'=Ama Zed");
  expect(xml + csv).not.toMatch(UNSAFE);
});
