import { PgPreparedQuery } from 'drizzle-orm/pg-core';
import { vi } from 'vitest';

/** The text of every statement that this process sends while some work runs, on either engine. */
export async function statementsDuring(work) {
  const sent = vi.spyOn(PgPreparedQuery.prototype, 'queryWithCache');
  try {
    await work();
    return sent.mock.calls.map(([text]) => String(text));
  } finally {
    sent.mockRestore();
  }
}
