import { sql } from 'drizzle-orm';
import { expect } from 'vitest';
import { runIntegrityChecks } from '#server/platform/db/integrity.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-returns.ts';
import { returnChecks } from './integrity.ts';

test('each check of the returns notices its own kind of damage', async ({ app, books }) => {
  await books.signedDecember();
  await ok(books.remit('MADINA', 50_00));
  await ok(books.paper('NEWDAWN', '2026-12-13', { Tithe: 300_00 }));
  const damages = [
    'update return_lines set cash_minor = cash_minor - 1, online_minor = 1',
    "update share_rules set type_shares = '[]'",
    'delete from ledger_closings',
    'update share_accounts set paid_minor = 1',
    'update remittances set id = gen_random_uuid()',
    'update paper_weeks set total_minor = 1',
  ];
  for (const [index, damage] of damages.entries()) {
    const undone = app.ctx.db.transaction(async (tx) => {
      await tx.execute(sql.raw(damage));
      const results = await runIntegrityChecks(tx, returnChecks);
      expect(results.filter((result) => result.offenderCount > 0)).toMatchObject([
        { rule: returnChecks[index].rule },
      ]);
      tx.rollback();
    });
    await expect(undone).rejects.toThrow('Rollback');
  }
});

test('a count confirmed as its month is signed is in that return or the next, once', async ({
  office,
  books,
}) => {
  await ok(books.rule());
  const counts = [];
  for (const day of ['06', '13', '20'])
    counts.push(await books.count(`2026-12-${day}`, { Tithe: 10_00 }));
  const confirm = ({ _id, version }) =>
    ok(office.as('grace').post(`church/counts/${_id}/confirm`, { version }));
  await confirm(counts[0]);
  // A signer whose figures changed under them reads them again.
  const sign = async () => {
    while ((await outcome(books.sign('2026-12'))) === 'return_changed');
  };
  await Promise.all([confirm(counts[1]), sign(), confirm(counts[2])]);
  const [december, january] = [await books.read('2026-12'), await books.read('2027-01')];
  expect(december.status).toBe('signed');
  expect(december.total.cash_minor + january.corrections.cash_minor).toBe(30_00);
});
