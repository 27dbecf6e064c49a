import { expect, follow, signIn, test } from './support/accounts.ts';
import { DESK, rowsOf } from './support/church-steps.ts';
import { approveTheOneCharge, give, openForm, sees, tap } from './support/steps.ts';

test('the way back to the top has a bar of its own on a phone, and keeps to the margin on a desk', async ({
  page,
}) => {
  const button = page.getByRole('button', { name: 'Back to top' });
  await signIn(page, 'admin@example.org', { to: '/admin/transactions' });
  await page
    .getByRole('list', { name: 'Transactions' })
    .getByRole('listitem')
    .nth(9)
    .scrollIntoViewIfNeeded();
  expect(await button.boundingBox()).toMatchObject({ x: 0, y: 0, width: 360 });

  await page.setViewportSize(DESK);
  const row = rowsOf(page, 'Transactions').last();
  await row.scrollIntoViewIfNeeded();
  const [{ x, width }, { x: left }] = [await row.boundingBox(), await button.boundingBox()];
  expect(left).toBeGreaterThanOrEqual(x + width);
});

test('a date stays on one line however narrow its place, and is copied as it reads', async ({
  page,
}) => {
  await signIn(page, 'member@example.org', { to: '/support' });
  await follow(page, 'No SMS receipt on Sunday');
  await sees(page, 'No SMS receipt on Sunday');
  await expect(page.getByRole('main')).toContainText(/\d\d-\d\d-\d{4}/);
  const dates = await page.getByRole('main').evaluate((main) => {
    main.style.width = '110px';
    const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
      const date = /\d\d-\d\d-\d{4}/.exec(texts.currentNode.textContent);
      if (!date) continue;
      const range = new Range();
      range.setStart(texts.currentNode, date.index);
      range.setEnd(texts.currentNode, date.index + date[0].length);
      getSelection().removeAllRanges();
      getSelection().addRange(range);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top)).size;
      found.push({ lines, copied: getSelection().toString() === date[0] });
    }
    return found;
  });
  expect(dates.length).toBeGreaterThan(0);
  expect(dates).toEqual(dates.map(() => ({ lines: 1, copied: true })));
});

test('“None is mine” can be undone', async ({ page, member, sandbox }) => {
  await openForm(page);
  await give(page, '12', member.phone);
  await approveTheOneCharge(page, sandbox, 1200);
  await signIn(page, member.email);
  await tap(page, 'None is mine');
  await expect(page.getByRole('heading', { name: 'Are these gifts yours?' })).toHaveCount(0);
  await tap(page, 'Undo');
  await sees(page, 'Are these gifts yours?');
  await page.reload();
  await sees(page, 'Are these gifts yours?');
});
