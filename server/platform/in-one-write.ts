import { inTransaction, type LocalContext } from './context.ts';
import { Draft } from './db/draft.ts';
import { isDatabaseUnavailable } from './db/is-unavailable.ts';
import { saveDraft } from './db/save-draft.ts';

export interface Written<Result> {
  result: Result;
  /** Pass it to the next step, which then need not read again the rows that this one had. */
  draft?: Draft;
}

/**
 * Does what `inTransaction` does, usually in one read and one write, and holds no connection between them.
 *
 * The work first runs on a draft. The draft is saved only if the rows that it locked or changed are still as it read them.
 * If they are not, or the work throws or needs more than a draft can do, it runs again in a transaction. So it must
 * change nothing but the database. Inside a transaction it cannot see that transaction's other work, so run none beside it.
 */
export async function inOneWrite<C extends LocalContext, Result>(
  ctx: C,
  work: (tx: Omit<C, 'providers'>) => Promise<Result>,
  earlier?: Draft,
): Promise<Written<Result>> {
  const draft = new Draft(ctx.db, earlier);
  const drafted = await work({ ...ctx, db: draft.db }).then(
    (result) => ({ result, draft }),
    (error: unknown) => {
      if (isDatabaseUnavailable(error)) throw error;
    },
  );
  if (drafted && !draft.spoiled && (await saveDraft(draft))) return drafted;
  return { result: await inTransaction(ctx, work) };
}
