import { describe, expect } from 'vitest';
import { placeOf } from '#server/churches/core/find-church.ts';
import { inTransaction } from '#server/platform/context.ts';
import { test } from '#server/testing/test-app.ts';
import { pastTheGuards } from '#server/testing/test-database.ts';
import { credit, debit, postEntry } from './post-entry.ts';

const causeOf = (work) =>
  work.then(
    () => 'accepted',
    (error) => (error.cause ?? error).message,
  );

async function post(app, source, lines) {
  const place = await placeOf(app.ctx.db, app.grace._id);
  const facts = {
    kind: 'owed_back',
    subjectId: app.grace._id,
    personId: null,
    method: 'card',
    currency: 'GHS',
  };
  return inTransaction(app.ctx, (tx) =>
    postEntry(tx, {
      ...facts,
      source,
      place,
      lines,
      timeZone: 'Africa/Accra',
      giftDay: '2027-01-03',
    }),
  );
}

describe('the database itself refuses', () => {
  test('an entry that does not balance, has one line or has none', async ({ app }) => {
    expect(
      await causeOf(post(app, 'a', [debit('gateway_balance', 5), credit('owed_back', 4)])),
    ).toMatch(/does not balance/);
    expect(await causeOf(post(app, 'b', [debit('gateway_balance', 5)]))).toMatch(/two_lines/);
    const empty = `insert into ledger_entries (id, source, kind, subject_id, church_id, currency, method, gift_day, posted_day, posted_at, line_count)
                   select id, 'c', 'gift', id, id, 'GHS', 'card', now(), now(), now(), 2 from churches limit 1`;
    expect(await causeOf(app.rows(empty))).toMatch(/does not balance/);
    expect([await app.count('ledger_entries'), await app.count('ledger_totals')]).toEqual([0, 0]);
  });

  test('a second posting of one cause', async ({ app }) => {
    const state = await app.give(app.gift());
    await app.act(state, 'approve');
    const again = post(app, `attempt:${state.reference}-1`, [
      debit('gateway_balance', 5),
      credit('owed_back', 5),
    ]);
    expect(await causeOf(again)).toMatch(/source_unique/);
  });

  test('any change to what was posted, or to the audit trail', async ({ app }) => {
    await app.act(await app.give(app.gift()), 'approve');
    for (const statement of [
      'update ledger_lines set amount_minor = -amount_minor',
      'delete from ledger_lines',
      'truncate ledger_lines',
      "update ledger_entries set posted_day = '2026-01-01'",
      'truncate ledger_entries cascade',
      "update audit_entries set action = 'x'",
      'delete from audit_entries',
    ]) {
      expect(await causeOf(app.rows(statement))).toMatch(/append-only/);
    }
    const balancedPair = `insert into ledger_lines (entry_id, position, account, amount_minor)
                          select id, 50 + sign, 'owed_back', sign from ledger_entries, unnest(array[1, -1]) sign`;
    expect(await causeOf(app.rows(balancedPair))).toMatch(/no room/);
  });
});

describe('the ledger check notices', () => {
  const nudge =
    (table, column, where = 'true') =>
    (by) =>
      `update ${table} set ${column} = ${column} + ${by} where ${where}`;

  test.for([
    ['Every entry balances', nudge('ledger_lines', 'amount_minor', "account = 'giving'")],
    ["Every church's totals", nudge('ledger_totals', 'amount_minor')],
    ['Every roll-up', nudge('ledger_rollups', 'amount_minor')],
    ['all that the gateway took', nudge('attempts', 'paid_minor')],
    ['all that the gateway took', nudge('attempts', 'fee_minor')],
    ['Every gift agrees', nudge('payments', 'amount_minor')],
    ['Giving in the ledger', nudge('gift_lines', 'refunded_minor')],
    ['Giving in the ledger', nudge('gifts', 'gift_day')],
    [
      'paid exactly when',
      (by) => `update payments set status = '${by > 0 ? 'failed' : 'success'}'`,
    ],
    [
      'owed back is flagged',
      (by) => `update attempts set state = '${by > 0 ? 'owed_back' : 'paid'}'`,
    ],
  ])('when "%s" is broken', async ([rule, tamper], { app }) => {
    await app.act(await app.give(app.gift()), 'approve');
    await app.sweep();
    await pastTheGuards(app.ctx.db, tamper(1));
    expect(await app.brokenRules()).toContainEqual(expect.stringContaining(rule));
    await pastTheGuards(app.ctx.db, tamper(-1));
  });
});
