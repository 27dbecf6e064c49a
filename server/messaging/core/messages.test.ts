import { expect, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { WORKERS } from '#server/app.ts';
import { startWorkers } from '#server/platform/jobs/jobs.ts';
import { test } from '#server/testing/test-app.ts';

const paid = async (app, changes?, headers?) =>
  app.act(await app.give(app.gift(changes), headers), 'approve');
const statuses = async (app) =>
  (await app.rows('select status from messages order by status')).map((row) => row.status);

test('the job that is queued with a receipt sends it, with no sweeper', async ({ app }) => {
  const stop = await startWorkers(app.ctx, app.database, WORKERS);
  await paid(app);
  await vi.waitFor(async () => expect(await statuses(app)).toEqual(['sent']), { timeout: 60_000 });
  await stop();
  expect(app.world.sms).toHaveLength(1);
});

test('a receipt goes by mail alone if there is an address, and keeps names as text', async ({
  app,
}) => {
  await app.rows("update churches set name = 'Ɔsɛe <b>&</b> {{url}}' where code = 'GRACE'");
  const lines = app.lines({ Tithe: 7000, Missions: 3000 });
  await paid(app, {
    lines,
    cover_fee: true,
    language: 'de',
    note: 'my note',
    giver: { email: ' Ama@Example.org ' },
  });
  await app.sweep();

  expect(app.world.sms).toEqual([]);
  const [mail] = app.world.mail;
  expect(mail).toMatchObject({
    to: 'ama@example.org',
    subject: 'Ihr Beleg von Ɔsɛe <b>&</b> {{url}}',
  });
  expect(mail.text.replaceAll('\u00A0', ' ')).toContain(
    'Zehnter: GH₵ 70.00\nMission: GH₵ 30.00\nÜbernommene Gebühr: GH₵ 1.99\nGesamt: GH₵ 101.99',
  );
  expect(mail.html).not.toContain('<b>');
  expect(mail.text).not.toContain('my note');
});

test('an SMS is one page of the GSM alphabet, in each language', async ({ app }) => {
  const { _id } = (await app.get('church/verify/NYAMEYE')).body;
  for (const [index, language] of LANGUAGES.entries()) {
    const method = { kind: 'mobile_money', phone: `024555200${index}` };
    const request = app.gift({
      church_id: _id,
      method,
      lines: app.lines({ Tithe: 125_000 }),
      giver_present: false,
    });
    await app.give(request, { 'accept-language': `${language}-XX,en;q=0.5` });
    app.pass(MINUTE_MS);
    await app.sweep();
    await app.act(await app.give({ ...request, giver_present: true }), 'approve');
  }
  await app.sweep();

  const texts = app.world.sms.map((sms) => sms.message);
  expect(new Set(texts.map((text) => text.replace(/\w{20}$/, ''))).size).toBe(8);
  for (const text of texts) {
    expect(text).toMatch(/^[ -Z_a-zéèàäöü]{1,160}$/);
    expect(text).toContain('Nyame Ye Odo Assembly');
  }
});

test('a giver abroad gets the SMS at their own number', async ({ app }) => {
  await paid(app, { method: { kind: 'card' }, giver: { phone: '0044 (0) 7400 123456' } });
  await app.sweep();
  expect(app.world.sms).toMatchObject([{ recipient: '447400123456' }]);
});

test.for([
  ['error', 'sent'],
  ['rate_limit', 'sent'],
  ['drop_reply', 'unconfirmed'],
  ['error_after', 'unconfirmed'],
])('after %s from the SMS provider, one SMS arrives', async ([kind, status], { app }) => {
  await paid(app);
  app.control({ faults: [{ kind, path: '/arkesel/' }] });
  for (const waitMs of [0, MINUTE_MS, HOUR_MS]) {
    app.pass(waitMs);
    await app.sweep();
  }
  expect(app.world.sms).toHaveLength(1);
  expect(await statuses(app)).toEqual([status]);
});

test('a recipient who is turned down, even inside a 200, is not tried again', async ({ app }) => {
  await paid(app, { giver: { phone: '0240009999' } });
  await paid(app, { giver: { email: 'nobody@example.org' } });
  await app.sweep();
  expect(await statuses(app)).toEqual(['failed', 'failed']);
});

test("reminders beyond the day's budget wait for the next day", async ({ app }) => {
  app.ctx.config.guestSmsPerDay = 1;
  await app.give(app.gift({ giver_present: false }));
  await app.give(app.gift({ giver_present: false }));
  app.pass(MINUTE_MS);
  await app.sweep();
  expect(await statuses(app)).toEqual(['queued', 'sent']);
  app.pass(DAY_MS);
  await app.sweep();
  expect(app.world.sms).toHaveLength(2);
});
