import { PGlite, types } from '@electric-sql/pglite';
import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { parseInt8 } from './database.ts';
import { quickClient } from './quick-client.ts';

test('the quick path reads and fails as the ordinary one does, and stays out of open transactions', async () => {
  const pglite = await PGlite.create({ parsers: { [types.INT8]: parseInt8 } });
  onTestFinished(() => pglite.close());
  const db = drizzle({ client: quickClient(pglite) });
  const values = sql`select ${2 ** 40}::bigint as big, ${"Ɔsɛe's"}::text as name, ${null}::int as none,
    ${false}::boolean as flag, ${'{"a":[1]}'}::jsonb as json, ${'2027-01-03'}::date as day,
    ${new Date(0)}::timestamptz as at, ${Buffer.from([0, 255])}::bytea as bytes, 1.50 as exact,
    ${sql.param(['a,b', null])}::text[] as texts, array[date '2027-01-03'] as days,
    array[1::bigint] as bigs, interval '1 day' as span`;
  const { rows } = await drizzle({ client: pglite }).execute(values);
  expect((await db.execute(values)).rows).toEqual(rows);

  const ended = await db.transaction(async (tx) => {
    // The second of each uses the types that the first one learned.
    const both = await Promise.all([tx.execute(values), tx.execute(values)]);
    expect(both.map((each) => each.rows)).toEqual([rows, rows]);
    await tx.execute(sql`create table kept (id int primary key)`);
    const insert = (into, id) => into.execute(sql`insert into kept values (${id})`);
    expect((await insert(tx, 1)).affectedRows).toBe(1);
    for (const [failing, code] of [
      [(inner) => insert(inner, 1), '23505'],
      [(inner) => inner.execute(sql`select ${1} from missing`), '42P01'],
      [(inner) => inner.execute(sql`select 9007199254740993::bigint`), undefined],
    ]) {
      const error = await tx.transaction(failing).catch((thrown) => thrown);
      expect([error.cause instanceof Error, error.cause.code]).toEqual([true, code]);
    }
    await insert(tx, 2);
    return tx;
  });

  await expect(ended.execute(sql`delete from kept`)).rejects.toThrow('Failed query');
  const outside = [];
  const undone = db.transaction(async (tx) => {
    outside.push(db.execute(sql`insert into kept values (3)`).execute());
    await tx.execute(sql`insert into kept values (4)`);
    tx.rollback();
  });
  await expect(undone).rejects.toThrow('Rollback');
  await Promise.all(outside);
  expect((await db.execute(sql`table kept`)).rows).toEqual([{ id: 1 }, { id: 2 }, { id: 3 }]);
});
