import { sql } from 'drizzle-orm';
import { Client } from 'pg';
import { expect, onTestFinished, vi } from 'vitest';
import { test } from './testing/test-app.ts';

test('a transaction sends its queries one at a time, and none after it has ended', async ({
  app,
}) => {
  const query = Reflect.get(Client.prototype, 'query');
  const busy = new Set();
  const overlaps = [];
  const spy = vi.spyOn(Client.prototype, 'query').mockImplementation(function (
    this: Client,
    ...given
  ) {
    if (busy.has(this)) overlaps.push(given[0]);
    const result = query.apply(this, given);
    if (!result?.finally) return result;
    busy.add(this);
    return result.finally(() => busy.delete(this));
  });
  onTestFinished(() => spy.mockRestore());
  const ended = await app.ctx.db.transaction(async (tx) => {
    const all = await Promise.all([1, 2, 3].map((n) => tx.execute(sql`select ${n}::int as n`)));
    expect(all.map(({ rows }) => rows[0].n)).toEqual([1, 2, 3]);
    return tx;
  });
  expect(overlaps).toEqual([]);
  await expect(ended.execute(sql`select 1`)).rejects.toThrow('Failed query');
});
