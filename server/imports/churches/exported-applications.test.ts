import { expect } from 'vitest';
import { LANGUAGES } from '#common/platform/languages.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-tree.ts';

test('an export’s waiting and declined applications are refused, in any language', async ({
  app,
  tree,
}) => {
  for (const status of ['pending', 'declined']) {
    await app.rows(
      `update applications set status = '${status}', church_id = null, name = 'Only Applied' where status = 'pending'`,
    );
    for (const language of LANGUAGES) {
      const file = await tree.admin.read(
        `admin/churches/export/all?format=csv&status=${status}&language=${language}`,
      );
      const upload = await ok(tree.send(file));
      expect(upload.status).not.toBe('ready');
      expect(upload.preview.problems).toContainEqual(
        expect.objectContaining({ row: 2, column: 'status', cause: 'application' }),
      );
    }
  }
});

test('any other status is passed over', async ({ tree }) => {
  const upload = await tree.send('Name,Parent,Status\nOne,TEMA,Active\nTwo,TEMA,Not set up');
  expect(upload.body).toMatchObject({ status: 'ready', counts: { added: 2 } });
});
