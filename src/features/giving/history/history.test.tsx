import { expect, test } from 'vitest';
import { daysAhead } from '#server/testing/demo-client.ts';
import { openLink } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { firstGift, giftRows } from '#src/testing/give-steps.ts';
import { openScreen, PHONE, signIn } from '#src/testing/open-screen.tsx';
import {
  choose,
  dialog,
  dialogCloses,
  downloaded,
  fill,
  part,
  search,
  tap,
  textsOf,
  tick,
} from '#src/testing/steps.ts';

const otherGifts = () => giftRows().filter((text) => !/Missions.*250\.00/u.test(text));

test('history is searched, filtered, opened, and downloaded as a receipt, a statement and a sheet', async () => {
  await signIn('member');
  openScreen('/home', PHONE);
  await expect.poll(giftRows).not.toEqual([]);
  await expectAccessible();

  await tap(/^Filters/u);
  await choose('Offering type', 'Missions');
  await search('250');
  await expect.poll(otherGifts).toEqual([]);
  await expect.poll(() => location.search).toContain('250');
  openLink(location.href);
  await expect.poll(() => part('searchbox')().value).toBe('250');
  await expect.poll(() => giftRows().length).toBeGreaterThan(5);
  const found = giftRows().length;

  await tap('Export');
  const sheet = await downloaded(() => tap('CSV'));
  expect(sheet.content.toString().trim().split('\r\n')).toHaveLength(found + 1);
  expect((await downloaded(() => tap('Excel'))).name).toBe('gifts.xlsx');
  await tap('Close');
  await dialogCloses();

  await tap(undefined, firstGift);
  await expect.poll(dialog).toBeDefined();
  await expectAccessible();
  expect((await downloaded(() => tap('PDF receipt'))).name).toMatch(/^receipt-\w{20}\.pdf$/u);
  history.back();
  await dialogCloses();
  await tap('Statement');
  await tick('radio', 'Other dates');
  await fill('To', '2020-01-01');
  await expect
    .poll(() => textsOf('alert', dialog))
    .toEqual(['The end date is before the start date.']);
  await fill('To', daysAhead(0));
  const statement = await downloaded(() => tap('Download the PDF'));
  expect(statement.content.toString('latin1', 0, 5)).toBe('%PDF-');
});
