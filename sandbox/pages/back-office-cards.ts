import { refundable } from '../paystack/history.ts';
import { paidOutBy, waitingForPayout } from '../paystack/payouts.ts';
import { byId } from '../paystack/replies.ts';
import type { World } from '../world.ts';
import { html, money, type Html } from './html.ts';

const SHOWN_PAYOUTS = 5;
const WHILE_OPEN = { success: 'Finish', failed: 'Fail' };
const PAYOUT_MOVES = {
  pending: WHILE_OPEN,
  processing: WHILE_OPEN,
  success: { failed: 'The bank returns it' },
  failed: {},
};

function card(
  records: string,
  id: number,
  title: string,
  state: string,
  moves: Record<string, string>,
): Html {
  const buttons = Object.entries(moves).map(
    ([to, label]) => html`<button name="to" value="${to}">${label}</button>`,
  );
  return html`<form class="card" method="post" action="/sandbox/move">
    <input type="hidden" name="records" value="${records}" />
    <input type="hidden" name="id" value="${id}" />
    <p><strong>${title}</strong>, ${state}</p>
    ${buttons.length > 0 && html`<div class="row">${buttons}</div>`}
  </form>`;
}

/** Payouts, and the refunds and disputes that have not ended. */
export function backOfficeCards(world: World): Html {
  const payouts = world.payouts
    .slice(-SHOWN_PAYOUTS)
    .reverse()
    .map((payout) => {
      const { id, status, currency, subaccount } = payout;
      return card(
        'payouts',
        id,
        `Payout of ${money(paidOutBy(payout), currency)} to ${subaccount}`,
        status,
        PAYOUT_MOVES[status],
      );
    });
  const refunds = world.refunds
    .filter(({ status }) => status === 'pending' || status === 'needs-attention')
    .map(({ id, amount, currency, status }) =>
      card('refunds', id, `Refund of ${money(amount, currency)}`, status, {
        processed: 'Process',
        failed: 'Fail',
        'needs-attention': 'Needs attention',
      }),
    );
  const disputes = world.disputes
    .filter(({ resolution }) => resolution === null)
    .map(({ id, amount, transactionId }) => {
      const { currency, reference } = byId(refundable(world), transactionId, 'Transaction');
      return card('disputes', id, `Dispute of ${money(amount, currency)}`, reference, {
        win: 'Church wins',
        lose: 'Church loses',
        archive: 'Archive',
      });
    });
  return html`<h2>Payouts</h2>
    <form class="card" method="post" action="/sandbox/payouts">
      <p>Payments waiting for one: ${waitingForPayout(world).length}</p>
      <div class="row">
        <button class="main">Pay out</button>
        <button name="status" value="pending">Leave pending</button>
        <button name="shortBy" value="100">Pay 1.00 short</button>
      </div>
    </form>
    ${payouts} ${refunds} ${disputes}`;
}
