import { randomUUID } from 'node:crypto';
import { startReconciliation } from '#server/payments/core/recovery/reconciliation-store.ts';
import { inTransaction } from '#server/platform/context.ts';
import { keepRows } from './test-rows.ts';

/** Notes the rows as they are, and gives two ways of going back to them. The gateway forgets nothing. */
export async function backUp({ ctx, database }) {
  const putBack = await keepRows(database, `backup_${randomUUID().replaceAll('-', '')}`);
  return {
    /** As when a replica that lagged takes over: nothing tells the server. */
    loseRows: putBack,
    /** As `offertory restore` leaves a database. */
    async restore() {
      await putBack();
      await inTransaction(ctx, (tx) => startReconciliation(tx, { recovering: true }));
    },
  };
}

/** Controls under which the gateway answers all but its list of transactions. */
export const LIST_FAILS = { faults: [{ kind: 'error', path: '/transaction?', times: null }] };

/** A guest's gift, paid. Gives its request too, to be sent again. */
export async function paid(app, changes?) {
  const request = app.gift(changes);
  const state = await app.give(request);
  await app.act(state, 'approve');
  return { request, state };
}
