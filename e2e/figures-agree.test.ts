import { addMonths, formatDay } from '#common/platform/days.ts';
import { expect, PASSWORD, signIn, test } from './support/accounts.ts';
import { DESK, giveByApi, minorOf, rowsOf } from './support/church-steps.ts';
import { giftRows } from './support/member-steps.ts';

test.use({ viewport: DESK });

test("the rows of a member's history add up to their month, whatever fee was covered", async ({
  page,
  api,
}) => {
  const giver = { member_number: '101' };
  const { reference } = await giveByApi(api, 'GRACE', 4000, { cover_fee: true, giver });
  await signIn(page, 'member@example.org');
  await page.getByRole('searchbox').fill(`${reference}-1`);
  await expect(giftRows(page)).toHaveText([/GH₵\s40\.00 of GH₵\s40\.80/]);
  const month = page.getByRole('region', { name: 'Your gifts' }).getByRole('heading', { level: 3 });
  expect(await minorOf(month.locator('span'))).toBe(4000);
});

test("a district's table names the days that it compares with, and they are those of the year's card", async ({
  page,
}) => {
  await signIn(page, 'district@example.org');
  await page.getByRole('radio', { name: 'This year' }).check();
  const card = page.getByRole('listitem').filter({ hasText: 'By now last year' });
  const [, amount, days] = /last year: (GH₵\s[\d,.]+).*?(01-01-\d{4}(?: – [\d-]+)?)$/.exec(
    (await card.textContent()).trim(),
  );
  const name = 'Churches under this one';
  await expect(page.getByRole('table', { name }).getByRole('columnheader').nth(2)).toHaveText(
    `Period before, ${days}`,
  );
  await expect(rowsOf(page, name).last().locator('th, td').nth(2)).toHaveText(amount);
});

test("a count confirmed after its month was signed shows its own day in Transactions and on the member's page", async ({
  page,
  api,
}) => {
  async function as(name) {
    const login = { username: `${name}@example.org`, password: PASSWORD };
    const { access_token } = await api('POST', 'auth/login', login);
    return (method, path, body?) => api(method, `church/${path}`, body, access_token);
  }
  const [counter, grace] = [await as('counter'), await as('grace')];
  const { today } = await grace('GET', 'dashboard/stats');
  // The demo has signed the month before last.
  const day = `${addMonths(today, -2).slice(0, 7)}-12`;
  const [type] = (await api('GET', 'church/verify/GRACE')).offering_types;
  const { _id, version } = await counter('PUT', `counts/${crypto.randomUUID()}`, {
    day,
    service: 'Vigil',
    cash: [{ value_minor: 100, pieces: 731 }],
    lines: [
      { kind: 'envelope', member_number: '101', offering_type_id: type._id, amount_minor: 73_100 },
    ],
    difference_reason: '',
    signed: true,
  });
  const { posted_day } = await grace('POST', `counts/${_id}/confirm`, { version });
  const [member] = (await grace('GET', 'roll?q=101')).data;

  await signIn(page, 'treasurer@example.org');
  const row = page.getByRole('row').filter({ hasText: '731.00' });
  await page.goto('/church/transactions?q=731.00');
  await expect(row).toContainText(`${formatDay(day)} In the books on ${formatDay(posted_day)}`);
  await page.goto(`/church/roll/${member._id}`);
  await expect(row).toContainText(formatDay(day));
});
