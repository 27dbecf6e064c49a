import { expect } from 'vitest';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { backUp, LIST_FAILS, paid } from '#server/testing/test-backups.ts';
import { test } from '#server/testing/test-ussd.ts';

test('a gift that is entered again, and paid before that is confirmed, is not asked for twice', async ({
  app,
  ussd,
}) => {
  const choices = [ussd.grace, 1, 50];
  await ussd.confirm(choices);
  const [again, repeated] = [await ussd.dial(choices), await ussd.dial()];
  app.pass(SECOND_MS);
  await ussd.answer();
  expect(await again.enter(1)).toMatch(/already paid/);
  expect(await repeated.enter(7, 1)).toMatch(/already paid/);
  expect(await app.count('gifts')).toBe(1);

  await ussd.confirm(choices);
  expect(await app.count('gifts')).toBe(2);
});

test('during a recovery, a tap finds the gift that was dialled and paid', async ({ app, ussd }) => {
  const backup = await backUp(app);
  const request = app.gift();
  await ussd.confirm(ussd.tied(request));
  await ussd.answer();
  await backup.restore();
  app.control(LIST_FAILS);
  expect((await app.give(request)).status).toBe('success');
  expect(app.world.transactions).toHaveLength(1);
});

test('after a recovery, Try again first asks about the prompt that was dialled', async ({
  app,
  ussd,
}) => {
  const backup = await backUp(app);
  const request = app.gift();
  await ussd.confirm(ussd.tied(request));
  await ussd.answer('ignore');
  await backup.restore();
  await app.sweep();
  app.control({ webhooks: 'lose' });
  const [reference] = app.world.transactions[0].reference.split('-');
  await app.act({ reference, attempt: 1 }, 'approve');
  expect((await app.give({ ...request, attempt: 2 })).status).toBe('success');
  expect(app.world.transactions).toHaveLength(1);
});

test('during a recovery, a dial string waits if its gift may have been paid from the app', async ({
  app,
  ussd,
}) => {
  const backup = await backUp(app);
  const { request } = await paid(app);
  await backup.restore();
  app.control(LIST_FAILS);
  expect(await (await ussd.dial(ussd.tied(request))).enter(1)).toMatch(/dial again later/);
  app.control({});
  await ussd.later(MINUTE_MS);
  expect((await ussd.dial(ussd.tied(request))).screen).toMatch(/already paid/);
});

test('a dialled gift that is cancelled before it has come back stays cancelled', async ({
  app,
  ussd,
}) => {
  const backup = await backUp(app);
  const request = app.gift();
  await ussd.confirm(ussd.tied(request));
  await ussd.answer('decline');
  await backup.restore();
  await ok(app.post('give/cancel', request));
  await app.sweep();
  expect((await ussd.dial(ussd.tied(request))).screen).toMatch(/was cancelled/);
});
