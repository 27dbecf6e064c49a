import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, test } from '#server/testing/test-church.ts';

const audited = (app) =>
  app.rows("select before, after from audit_entries where action = 'church.profile_changed'");

test('a church edits its details, and the trail keeps their values unless they may be a person’s', async ({
  app,
  office,
}) => {
  const grace = office.as('grace');
  const { name, town } = await grace.read('church/profile');
  await ok(grace.put('church/profile', { town: 'Kwaso', address: '2 New Road' }));

  expect(await grace.read('church/profile')).toMatchObject({
    town: 'Kwaso',
    address: '2 New Road',
  });
  expect(await audited(app)).toEqual([
    { before: { name, town }, after: { name, town: 'Kwaso', changed: ['address'] } },
  ]);
  const exported = await csvOf(office.as('admin').get('admin/audit-trails/export/all'));
  expect(JSON.stringify(exported)).toContain('Changed: Address');
});

test('saving a profile unchanged leaves no audit entry', async ({ app, office }) => {
  const grace = office.as('grace');
  const { town } = await grace.read('church/profile');
  await ok(grace.put('church/profile', { town }));
  expect(await audited(app)).toEqual([]);
});
