import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { getChurch } from '#server/churches/core/find-church.ts';
import { inTransaction } from '#server/platform/context.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { total } from '#server/testing/test-church.ts';
import { pastTheGuards } from '#server/testing/test-database.ts';
import { RUNS, test } from '#server/testing/test-roll.ts';
import { recordDirectGifts } from '../core/direct-gifts.ts';
import { sweepStatements } from './sweep-statements.ts';

/** Recording 52,000 gifts would take minutes, so one is recorded and then copied, with its posting. */
async function giveEverySunday(app) {
  const church = await getChurch(app.ctx.db, 'GRACE');
  const sheet = { id: randomUUID(), church, day: '2027-01-03', language: 'en' };
  const gift = {
    method: 'wallet_transfer',
    offeringTypeId: app.typeId('Tithe'),
    amountMinor: 1000,
  };
  const [giftId] = await inTransaction(app.ctx, (tx) => recordDirectGifts(tx, sheet, [gift]));
  async function copy(table, where, changes) {
    const found = await app.rows(
      `select column_name as name from information_schema.columns
       where table_schema = 'public' and table_name = '${table}' and is_generated = 'NEVER'`,
    );
    const names = found.map(({ name }) => name);
    return `insert into ${table} (${names.join()})
      select ${names.map((name) => changes[name] ?? `t.${name}`).join()} from ${table} t, copies c where ${where}`;
  }
  const whose = { id: 'c.id', person_id: 'c.person_id', gift_day: 'c.day' };
  const entry = `(select id from ledger_entries where subject_id = '${giftId}')`;
  await pastTheGuards(
    app.ctx.db,
    `create temporary table copies on commit drop as
     select gen_random_uuid() as id, id as entry_id, person_id, date '2026-01-04' + 7 * week as day
     from roll_entries, generate_series(0, 51) week where name like 'Member %'`,
    await copy('gifts', `t.id = '${giftId}'`, {
      ...whose,
      entry_id: 'c.entry_id',
      credited_by: "'count'",
      device_gift_id: 'c.id',
      reference: 'left(c.id::text, 13)',
    }),
    await copy('gift_lines', `t.gift_id = '${giftId}'`, { gift_id: 'c.id' }),
    await copy('ledger_entries', `t.id = ${entry}`, {
      ...whose,
      subject_id: 'c.id',
      source: 'c.id::text',
    }),
    await copy('ledger_lines', `t.entry_id = ${entry}`, { entry_id: 'c.id' }),
    'insert into ledger_uncounted select id from copies',
    `update ledger_totals set amount_minor = amount_minor * 52001, line_count = line_count * 52001, entry_count = entry_count * 52001`,
    'analyze gifts, gift_lines, ledger_entries, ledger_lines, people, roll_entries',
  );
}

test('statements for 1,000 members with 52 gifts each finish, with progress, and total 520,000.00', async ({
  app,
  roll,
}) => {
  const { grace } = roll;
  await roll.load(
    ['Name', ...Array.from({ length: 1000 }, (_, index) => `Member ${index}`)].join('\n'),
  );
  await giveEverySunday(app);

  const order = { from: '2026-01-01', to: '2026-12-31', itemised: false };
  const at = `${RUNS}/${(await ok(grace.post(RUNS, order)))._id}`;
  const sweeping = sweepStatements(app.ctx);
  await expect
    .poll(async () => (await grace.read(at)).done_count, { timeout: 60_000 })
    .toSatisfy((done) => done > 0 && done < 1000);
  await sweeping;

  expect(await grace.read(at)).toMatchObject({
    status: 'completed',
    done_count: 1000,
    file_count: 1,
    total_minor: 52_000_000,
  });
  const lastHalf = await grace.list(`${at}/statements?limit=500&page=2`);
  expect(total(lastHalf, 'total_minor')).toBe(26_000_000);
  const file = (await grace.read(`${at}/download`)).toString('latin1');
  expect(file.match(/\/Type \/Page\n/g)).toHaveLength(1000);
});
