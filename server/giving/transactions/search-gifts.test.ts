import { sql } from 'drizzle-orm';
import { expect } from 'vitest';
import { foldName } from '#common/platform/fold-name.ts';
import { queryRows } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { MAX_COUNTED_ROWS } from '#server/platform/lists/listing.ts';
import { copyGift } from '#server/testing/copy-rows.ts';
import { GIFTS } from '#server/testing/test-church.ts';
import { test } from '#server/testing/test-counts.ts';
import { BY_WALLET } from '#server/testing/test-member.ts';

const idsFound = async (client, path, q) =>
  (await client.list(`${path}?q=${encodeURIComponent(q)}`)).map(({ _id }) => _id);

test("a gift is found by a spaced number, the gateway's reference, its first characters and a ligature, in a short list and a long one", async ({
  app,
  office,
}) => {
  const method = { ...BY_WALLET, phone: '0552221111' };
  const gift = await office.paid({ method, note: 'Pour ma sœur Łucja Dvořák' });
  const other = await app.give(app.gift());
  await app.act(other, 'decline');
  const references = [gift.reference.slice(0, 4).toLowerCase(), `${gift.reference}-1`];
  const searches = ['055 222 1111', '+233 55 222 1111', 'sœur', 'soeur', 'dvorak', ...references];
  async function expectFound() {
    for (const q of searches) {
      expect(await idsFound(office.as('grace'), GIFTS, q), q).toContain(gift._id);
      expect(await idsFound(office.as('admin'), 'admin/transactions', q), q).toContain(gift._id);
    }
    for (const q of references)
      expect(await idsFound(office.as('admin'), 'admin/search', q), q).toContain(gift._id);
  }

  await expectFound();
  expect(await idsFound(office.as('grace'), GIFTS, '055 222')).toEqual([gift._id]);
  expect(await idsFound(office.as('hq'), GIFTS, '055 222 1111')).toEqual([]);
  await copyGift(app, other, MAX_COUNTED_ROWS);
  await expectFound();
});

test("the console's search finds an envelope by its reference, though it has no payment", async ({
  office,
  counting,
}) => {
  await counting.posted([counting.line('envelope', 700, { member_number: '101' })]);
  const [{ _id, reference }] = await office.as('grace').list(GIFTS);
  expect(await office.as('admin').list(`admin/search?q=${reference.slice(0, 8)}`)).toMatchObject([
    { kind: 'gift', _id, detail: expect.stringContaining('7.00') },
  ]);
});

test('the database folds every Latin letter as a search is folded', async ({ app }) => {
  const letters = Array.from({ length: 0x1_80 - 0xc0 }, (_, at) => String.fromCodePoint(0xc0 + at))
    .concat(Array.from('ɔƆɛƐɖƉƒƑɣƔʋƲẹỌṣ'))
    .filter((letter) => /^[a-z]+$/u.test(foldName(letter)))
    .join(' ');
  const [{ text }] = await queryRows(
    app.ctx.db,
    sql`select ${foldedText(sql`${letters}`)} as text`,
  );
  // Punctuation, such as the dot of `ŀ`, is left for the search to pass over.
  expect(text.match(/\p{L}+/gu).join(' ')).toBe(foldName(letters));
});

test('a text of only ASCII characters is folded as it would be beside an accent', async ({
  app,
}) => {
  const [{ plain, accented, none }] = await app.rows(`
    select fold_name(text) as plain, fold_name(text || 'É') as accented, fold_name(null) as none
    from (select string_agg(chr(code), '') as text from generate_series(1, 127) code) every_character`);
  expect([`${plain}e`, none]).toEqual([accented, '']);
});
