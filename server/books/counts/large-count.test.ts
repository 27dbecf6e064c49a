import { expect } from 'vitest';
import { copyRow } from '#server/testing/copy-rows.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { MEMBER_EMAIL, ok } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-counts.ts';
import { ROLL } from '#server/testing/test-roll.ts';

const idOf = (kind) => `md5('${kind}' || n)::uuid`;

/** Puts members on the roll, each with an email. Every second one has an account. */
async function enrol(app, office, many) {
  const { _id } = await ok(office.as('grace').post(ROLL, { name: 'Ama Zed' }));
  await copyRow(app, "people where kind = 'member'", many, { id: idOf('person') });
  await copyRow(app, `roll_entries where id = '${_id}'`, many, {
    id: idOf('entry'),
    lineage_id: idOf('entry'),
    person_id: idOf('person'),
    member_number: "'LARGE' || n",
    email: "'roll' || n || '@example.org'",
  });
  await copyRow(app, `accounts where email = '${MEMBER_EMAIL}'`, many / 2, {
    id: idOf('account'),
    person_id: "md5('person' || 2 * n)::uuid",
    email: "'account' || n || '@example.org'",
    phone: 'null',
  });
  return app.rows(`select ${idOf('entry')} as id from generate_series(1, ${many}) n`);
}

test('confirming and reversing 1,500 entries take as many statements as 15 do', async ({
  app,
  office,
  counting,
}) => {
  const members = await enrol(app, office, 900);
  const fifteenOf = (round) => [
    ...members
      .slice(9 * round, 9 * round + 9)
      .map(({ id }) =>
        counting.line('envelope', 10_00, { person_id: id, tithe_months: ['2026-12'] }),
      ),
    ...[1, 2, 3].map((n) => counting.line('envelope', 5_00, { name: `Guest ${n}` })),
    counting.line('loose', 2_00, {}, 'Missions'),
    counting.line('cheque', 7_00, { reference: `C${round}` }),
    counting.line('wallet', 3_00, { reference: `5550000${round}` }),
  ];
  async function statementsFor(rounds) {
    const lines = Array.from({ length: rounds }, (_, round) => fifteenOf(round)).flat();
    const count = await ok(counting.save(counting.sheet(lines)));
    const confirming = await statementsDuring(() => ok(counting.confirm(count)));
    await app.rows("update messages set status = 'sent'");
    const reversing = await statementsDuring(() => ok(counting.reverse(count)));
    return { confirming: confirming.length, reversing: reversing.length };
  }
  await counting.inHand();
  await counting.posted();

  const small = await statementsFor(1);
  const large = await statementsFor(100);
  expect(large).toEqual(small);

  expect(await app.count("gifts where status = 'refunded'")).toBe(1515);
  expect(await app.count("gifts where tithe_months = '{2026-12}' and entry_id is not null")).toBe(
    909,
  );
  expect(await app.count("messages where purpose like 'receipt:%'")).toBe(909);
  expect(await app.count("messages where purpose like 'receipt-void:%'")).toBe(909);
  expect(await app.count('receipt_links')).toBe(455);
  expect(await app.count("notifications where kind = 'gift_received'")).toBe(454);
  expect(await app.count("notifications where kind = 'gift_reversed'")).toBe(454);
});
