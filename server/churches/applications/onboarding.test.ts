import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { formOf, ok, outcome, PDF, photo } from '#server/testing/test-accounts.ts';
import { BANK_ACCOUNT, GIFTS, refusal, test } from '#server/testing/test-church.ts';

const APPLY = 'auth/onboarding/church';
const decide = (office, id, what, body?) =>
  office.as('admin').post(`admin/churches/${id}/${what}`, body);

test('a church applies in steps, is declined, mends it, is approved and receives a gift', async ({
  app,
  users,
  office,
}) => {
  const [pastor, admin] = [office.as('newchurch'), office.as('admin')];
  const save = (fields, ...files) =>
    pastor.post(APPLY, formOf({ draft: true, ...fields }, ...files));
  expect(await pastor.read(APPLY)).toMatchObject({ missing: ['level', 'payout_account'] });
  await ok(save({ level: 'assembly', parent_id: office.ids.MADINA }));
  expect(await refusal(pastor.post(APPLY, { town: 'Lost' }))).toBe(
    'application_incomplete payout_account',
  );
  await ok(save({}, ['logo', 'logo.jpg', await photo()], ['documents', 'deed.pdf', PDF]));
  const draft = await ok(save({ bank_code: 'mtn', account_number: '+233 55 123 4987' }));
  expect(draft).toMatchObject({
    status: 'draft',
    town: null,
    parent: { code: 'MADINA' },
    documents: [{ name: 'deed.pdf' }],
    payout_account: { account_number: '0551234987', account_name: 'SANDBOX HOLDER 4987' },
    missing: [],
  });
  const { _id } = draft;
  expect(await outcome(decide(office, _id, 'approve'))).toBe('church_not_found');

  await ok(pastor.post(APPLY, {}));
  expect(await outcome(save({ town: 'Late' }))).toBe('application_locked');
  const document = `documents/${draft.documents[0]._id}`;
  expect(await admin.read(`admin/churches/${_id}/${document}`)).toEqual(PDF);
  expect((await office.as('pending').get(`${APPLY}/${document}`)).status).toBe(404);
  expect(await outcome(office.as('hq').post(`admin/churches/${_id}/approve`))).toBe('forbidden');
  await ok(decide(office, _id, 'decline', { reason: 'Use a bank account' }));
  expect(await outcome(decide(office, _id, 'approve'))).toBe('not_pending');
  expect(await pastor.read(APPLY)).toMatchObject({ decline_reason: 'Use a bank account' });

  await ok(pastor.post(APPLY, BANK_ACCOUNT));
  expect(await ok(decide(office, _id, 'approve'))).toMatchObject({ _id, code: 'RIVERSIDE' });
  expect((await users.inbox('newchurch@example.org')).at(-1)).toContain('Riverside Assembly');
  const [subaccount] = app.world.subaccounts;
  expect(subaccount).toMatchObject({ bankCode: '900100', accountNumber: '1234567891' });
  const { logo_url } = await pastor.read('church/profile');
  expect((await fetch(new URL(logo_url, app.origin))).status).toBe(200);

  await office.paid({ church_id: _id });
  expect(app.world.transactions).toMatchObject([{ subaccount: subaccount.code }]);
  for (const client of [pastor, office.as('district')])
    expect(await client.list(GIFTS)).toHaveLength(1);
});

test('bad input to an application is refused with its cause, and saves nothing', async ({
  app,
  office,
}) => {
  const pastor = office.as('newchurch');
  const { MADINA, ACCRA, GRACE } = office.ids;
  const good = { level: 'assembly', parent_id: MADINA, ...BANK_ACCOUNT };
  const sixFiles = Array.from({ length: 6 }, () => ['documents', 'a.pdf', PDF]);
  for (const [expected, changes, ...files] of [
    ['account_not_resolved account_number', { account_number: '1234560000' }],
    ['unknown_bank bank_code', { bank_code: '42' }],
    ['wrong_level parent_id', { parent_id: ACCRA }],
    ['invalid_time_zone time_zone', { time_zone: 'Mars/Base' }],
    ['invalid_phone phone', { phone: '12' }],
    ['church_exists name', { name: 'grace  assembly' }],
    ['church_taken church_id', { church_id: GRACE }],
    ['invalid_file documents', {}, ['documents', 'a.pdf', 'Plain text']],
    ['invalid_file logo', {}, ['logo', 'a.pdf', PDF]],
    ['file_too_large', {}, ['documents', 'a.pdf', Buffer.alloc(6_000_000)]],
    ['too_many_', {}, ...sixFiles],
  ]) {
    const form = formOf(Object.assign({}, good, changes), ...files);
    expect(await refusal(pastor.post(APPLY, form))).toContain(expected);
  }
  app.control({ faults: [{ kind: 'error', path: '/resolve' }] });
  expect(await outcome(pastor.post(APPLY, good))).toBe('gateway_unavailable');
  expect((await pastor.read(APPLY))._id).toBeNull();
});

test('a church in the tree is claimed in one call, and only one of two claims wins it', async ({
  app,
  office,
}) => {
  const { NEWDAWN } = office.ids;
  const rival = await office.as('pending').read(APPLY);
  const churches = await app.count('churches');
  const { _id } = await ok(
    office.as('newchurch').post(APPLY, { church_id: NEWDAWN, name: 'Other', ...BANK_ACCOUNT }),
  );
  expect((await office.as('admin').read(`admin/churches/${_id}`)).rival_count).toBe(1);
  expect(await outcome(decide(office, NEWDAWN, 'approve'))).toBe('not_pending');

  await ok(decide(office, _id, 'approve'));
  expect(await outcome(decide(office, rival._id, 'approve'))).toBe('not_pending');
  expect(await office.as('pending').read(APPLY)).toMatchObject({
    status: 'declined',
    decline_reason: expect.stringContaining('Someone else'),
  });
  expect(await office.as('newchurch').read('church/profile')).toMatchObject({
    _id: NEWDAWN,
    name: 'New Dawn Assembly',
    accepts_gifts: true,
  });
  expect((await office.as('pending').get(`${GIFTS}?church_id=${NEWDAWN}`)).status).toBe(403);
  expect([await app.count('churches'), app.world.subaccounts.length]).toEqual([churches, 1]);
});

test('approval makes one subaccount, though its reply is lost and it is repeated all at once', async ({
  app,
  office,
}) => {
  const approveAtOnce = (id) =>
    Promise.all(Array.from({ length: 5 }, () => outcome(decide(office, id, 'approve'))));
  const { _id: claim } = await office.as('pending').read(APPLY);
  app.control({ faults: [{ kind: 'drop_reply', path: '/subaccount', times: null }] });
  for (let tries = 0; tries < 2; tries += 1) {
    expect(await outcome(decide(office, claim, 'approve'))).toBe('gateway_unavailable');
    app.pass(MINUTE_MS);
  }
  app.control({});
  const { _id } = await ok(office.as('newchurch').post(APPLY, { level: 'hq', ...BANK_ACCOUNT }));

  for (const id of [claim, _id]) {
    const answers = await approveAtOnce(id);
    expect(new Set([...answers, 'approval_in_progress'])).toEqual(
      new Set(['ok', 'approval_in_progress']),
    );
  }
  const codes = [];
  for (const id of [claim, _id])
    codes.push((await ok(decide(office, id, 'approve'))).subaccount.code);
  expect(app.world.subaccounts.map(({ code }) => code)).toEqual(codes);
});
