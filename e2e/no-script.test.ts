import { expect, test } from './support/fixtures.ts';
import { amountField, fill, giveButton, sees, tap } from './support/steps.ts';

const FORM = '/give?church=GRACE';
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

test.use({ javaScriptEnabled: false });

test('case 24: Give is pressed twice and the page reloaded, and it is one gift and one charge', async ({
  page,
  network,
  sandbox,
  wallet,
}) => {
  await page.goto('/');
  await page.getByLabel('Church code').fill('grace');
  await tap(page, 'Give now');

  // The first press arrives and its reply is lost, so she goes back and presses again.
  await fill(page, '24', wallet);
  Object.assign(network, { mode: 'drop_reply', only: '&lang=' });
  await giveButton(page).click();
  await expect(page).toHaveURL(/^chrome-error/);
  expect(await sandbox.charges()).toHaveLength(1);
  network.mode = 'pass';
  await page.goto(FORM);
  await fill(page, '24.00', wallet);
  await giveButton(page).dblclick();
  await sees(page, 'Approve on your phone');
  await page.reload();
  await page.waitForRequest(/&seen=1:pending:approve_prompt/);
  await sandbox.answer('approve');
  await sees(page, 'Received');
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 2400 }]);

  // Once she has seen its receipt, the same words are another gift.
  await follow(page, 'Done');
  await fill(page, '24', wallet);
  await giveButton(page).click();
  await sees(page, 'Approve on your phone');
  expect(await sandbox.charges()).toHaveLength(2);
});

test('a split gift goes through wrong fields, Telecel’s code, a refusal and a card to its receipt', async ({
  page,
  sandbox,
  wallet,
}) => {
  const telecel = wallet.replace('055', '020');
  await page.goto(FORM);
  await fill(page, '20', '020 1');
  await page.getByRole('radio', { name: 'GH₵ 50' }).check();
  await page.getByText('Your details and a note').click();
  await page.getByLabel('Note', { exact: true }).fill('For <b>Ɔsɛe</b> %%app%%');
  await giveButton(page).click();
  await expect(page.getByRole('alert')).toHaveText([/20 or 50/, /ten digits/]);
  await expect(amountField(page)).toBeFocused();
  await expect(page.getByLabel('Note', { exact: true })).toHaveValue('For <b>Ɔsɛe</b> %%app%%');

  await page.getByRole('switch', { name: /^Split/ }).check();
  await page.getByRole('textbox', { name: 'Tithe' }).fill('70');
  await page.getByRole('textbox', { name: 'Missions' }).fill('30');
  await page.getByLabel('Mobile money number').fill(telecel);
  await giveButton(page).click();
  await page.getByLabel('Code').fill('1');
  await tap(page, 'Send the code');
  await expect(page.getByRole('alert')).toContainText('exactly as you received it');
  await page.getByLabel('Code').fill(/\d{6}/.exec((await sandbox.smsTo(telecel)).at(-1))[0]);
  await tap(page, 'Send the code');
  await expect(page.getByText('On that Telecel phone, dial *110#')).toBeVisible();

  await sandbox.answer('decline');
  await follow(page, 'Pay another way');
  await page.getByRole('radio', { name: 'Card' }).check();
  await page.getByRole('button', { name: /^Pay GH/ }).click();
  await tap(page, 'Pay by card');
  await expect(page.getByRole('region', { name: 'Receipt' })).toContainText(
    /Tithe.*70\.00.*Missions.*30\.00/,
  );
  expect(await sandbox.charges()).toMatchObject([
    { status: 'failed' },
    { status: 'success', amount: 10_000 },
  ]);
  const pdf = await page.request.get(
    await page.getByRole('link', { name: 'PDF' }).getAttribute('href'),
  );
  expect(pdf.headers()['content-type']).toBe('application/pdf');
});

test('a church code that nobody has is said to be wrong', async ({ page }) => {
  await page.goto('/give?church=NOWHERE');
  await expect(page.getByText('We could not find this church.')).toBeVisible();
});

test.describe('over plain HTTP', () => {
  /** Posts as a browser that refuses cookies would. */
  async function post(origin, address, fields, headers = {}) {
    const reply = await fetch(origin + address, {
      method: 'POST',
      body: new URLSearchParams(fields),
      headers,
    });
    return { status: reply.status, url: new URL(reply.url), html: await reply.text() };
  }
  async function fieldsFor(origin, phone) {
    const html = await (await fetch(origin + FORM)).text();
    return { nonce: /name="nonce" value="([^"]+)"/.exec(html)[1], amount: '9', phone };
  }

  test('with no cookies, presses at once are one gift, which can be retried once and cancelled', async ({
    demo: { origin },
    sandbox,
    wallet,
  }) => {
    const fields = await fieldsFor(origin, wallet);
    const [{ url }, again] = await Promise.all([1, 2].map(() => post(origin, FORM, fields)));
    expect(again.url.href).toBe(url.href);
    expect(await sandbox.charges()).toHaveLength(1);

    await sandbox.answer('decline');
    await expect.poll(async () => (await fetch(url)).text()).toContain('The payment failed');
    const secret = url.searchParams.get('secret');
    const retry = { do: 'retry', attempt: '1' };
    await post(origin, url.pathname, { ...retry, secret: 'wrong' });
    expect(await sandbox.charges()).toHaveLength(1);
    await Promise.all([1, 2].map(() => post(origin, url.pathname, { ...retry, secret })));
    expect(await sandbox.charges()).toHaveLength(2);
    const cancelled = await post(origin, url.pathname, { do: 'cancel', secret });
    expect(cancelled.html).toContain('You cancelled this gift');
  });

  test('a reference alone shows nothing of the payer, and offers nothing', async ({
    demo: { origin },
    wallet,
  }) => {
    const { url, html } = await post(origin, FORM, await fieldsFor(origin, wallet));
    expect(html).toContain(`•••\u00A0${wallet.slice(-4)}`);
    const stranger = await (await fetch(`${origin}${url.pathname}?plain`)).text();
    expect(stranger).toContain('open its link on the phone that made it');
    expect(stranger).not.toContain('•••');
    expect(stranger).not.toContain(url.searchParams.get('secret'));
  });

  test('another site’s form sends no prompt', async ({ demo: { origin }, sandbox, wallet }) => {
    const fields = await fieldsFor(origin, wallet);
    const { status, html } = await post(origin, FORM, fields, { 'sec-fetch-site': 'cross-site' });
    expect([status, html]).toEqual([403, expect.stringContaining('Nothing was charged yet')]);
    expect(await sandbox.charges()).toEqual([]);
  });

  test('the limit on failed prompts holds as it does for the API, and nothing typed is lost', async ({
    demo: { origin },
    sandbox,
    wallet,
  }) => {
    let reply;
    for (let tries = 0; tries < 20 && reply?.status !== 503; tries += 1)
      reply = await post(origin, FORM, await fieldsFor(origin, wallet));
    expect(reply.html).toContain('Too many payments have gone wrong');
    expect(reply.html).toContain(`value="${wallet}"`);
    for (const { reference } of await sandbox.charges())
      await sandbox.post(`transactions/${reference}/approve`);
  });

  test('a gift for a type that the church no longer takes comes back, and goes to no other', async ({
    demo: { origin },
    sandbox,
    wallet,
  }) => {
    const fields = await fieldsFor(origin, wallet);
    const [{ _id }] = (await (await fetch(`${origin}/api/v2/offering-types`)).json()).data;
    const gone = crypto.randomUUID();
    for (const more of [
      { type: gone },
      { split: 'on', [`part_${_id}`]: '4', [`part_${gone}`]: '5' },
    ])
      expect((await post(origin, FORM, { ...fields, ...more })).html).toContain('no longer takes');
    expect(await sandbox.charges()).toEqual([]);
  });

  test('a link’s preview names the church, and an unknown church gets the app’s shell', async ({
    demo: { origin },
  }) => {
    const html = await (await fetch(origin + FORM)).text();
    expect(html).toContain('<meta property="og:title" content="Give to Grace Assembly"/>');
    const image = await fetch(/property="og:image" content="([^"]+\/logos\/[^"]+)"/.exec(html)[1]);
    expect(image.headers.get('content-type')).toBe('image/png');
    const unknown = await fetch(`${origin}/give?church=%00%3Cb%3E`);
    expect([unknown.status, await unknown.text()]).toEqual([
      200,
      expect.stringContaining('first-paint'),
    ]);
    expect((await post(origin, '/give?church=NOWHERE', {})).html).toContain(
      'could not find this church',
    );
  });
});
