import { MESSAGE_CONTROLS, type MessageControls } from '../message-controls.ts';
import { expireOldPrompts } from '../paystack/transactions.ts';
import type { Controls, FaultKind, Transaction, World } from '../world.ts';
import { backOfficeCards } from './back-office-cards.ts';
import { html, money, timeOf, type Html } from './html.ts';
import { page } from './layout.ts';

const SHOWN = 20;

const FAULT_LABELS: Record<FaultKind | '', string> = {
  '': 'Answers normally',
  error: 'Fails with a 500, doing nothing',
  error_after: 'Does the work, then fails with a 502',
  rate_limit: 'Refuses with a 429',
  drop_request: 'Cuts the connection, doing nothing',
  drop_reply: 'Does the work, then cuts the connection',
  hang: 'Does the work, and never answers',
};
const TARGET_LABELS = { '/paystack/': 'Paystack', '/arkesel/': 'Arkesel' };
const WEBHOOK_LABELS: Record<Controls['webhooks'], string> = {
  deliver: 'Are delivered once',
  repeat: 'Are delivered three times at once',
  lose: 'Are lost',
};

const SAVED_CARD_LABELS: Record<Controls['savedCards'], string> = {
  pay: 'Pay',
  decline: 'Are declined',
  no_funds: 'Have no funds',
  expired: 'Have expired',
  bank_error: 'Meet an error at their bank',
  revoked: 'Are no longer known to the gateway',
  challenge: 'Need their owner to confirm',
};

const CHARGE_LABELS: Record<Controls['charges'], string> = {
  taken: 'Are taken',
  invalid_key: 'Are refused: invalid key',
  currency_not_supported: 'Are refused: currency not supported',
  invalid_subaccount: 'Are refused: invalid subaccount',
  timeout: 'Time out at once, on a wallet',
};

const REFUND_LABELS: Record<Controls['refunds'], string> = {
  processed: 'Are processed at once',
  pending: 'Stay pending',
  failed: 'Fail',
  'needs-attention': 'Need attention',
};

const REFUND_PAYER_LABELS: Record<Controls['refundPayer'], string> = {
  subaccount: "The church's next payout",
  platform: "The platform's own balance",
};

function choice(label: string, name: string, labels: Record<string, string>, chosen: string): Html {
  const options = Object.entries(labels).map(
    ([value, text]) =>
      html`<option value="${value}" ${value === chosen && html`selected`}>${text}</option>`,
  );
  return html`<label
    >${label}<select name="${name}">
      ${options}
    </select></label
  >`;
}

function transactionCard(transaction: Transaction): Html {
  const { reference, amount, currency, status, wallet, createdAt } = transaction;
  return html`<form class="card" method="post" action="/sandbox/refund">
    <p><strong>${money(amount, currency)}</strong>, ${status}</p>
    <p class="soft">${wallet?.phone ?? 'Checkout'}, ${timeOf(createdAt)}<br />${reference}</p>
    ${status === 'success' && html`<div class="row"><button name="reference" value="${reference}">Refund</button><button name="reference" value="${reference}" formaction="/sandbox/dispute">Dispute</button></div>`}
  </form>`;
}

export function controlsPage(world: World): string {
  expireOldPrompts(world);
  const { controls, transactions } = world;
  const [fault] = controls.faults;
  const charged = transactions.filter((transaction) => transaction.paidAt !== null).length;
  return page(
    'Controls',
    html`<form class="card" method="post" action="/sandbox/controls">
        ${choice('Provider', 'path', TARGET_LABELS, fault?.path ?? '')}
        ${choice('Behaviour', 'fault', FAULT_LABELS, fault?.kind ?? '')}
        <label>
          For how many calls (empty for all)
          <input type="number" name="times" min="1" value="${fault?.times}" />
        </label>
        <label>
          Delay of every call, in milliseconds
          <input type="number" name="delayMs" min="0" max="120000" value="${controls.delayMs}" />
        </label>
        ${choice('Webhooks', 'webhooks', WEBHOOK_LABELS, controls.webhooks)}
        ${choice('Charges', 'charges', CHARGE_LABELS, controls.charges)}
        ${choice('Saved cards', 'savedCards', SAVED_CARD_LABELS, controls.savedCards)}
        ${choice('New refunds', 'refunds', REFUND_LABELS, controls.refunds)}
        ${choice('Refunds come out of', 'refundPayer', REFUND_PAYER_LABELS, controls.refundPayer)}
        ${Object.entries(MESSAGE_CONTROLS).map(([name, { label, choices }]) =>
          choice(label, name, choices, controls[name as keyof MessageControls]),
        )}
        <div class="row"><button class="main">Apply</button></div>
      </form>
      <div id="live">
        ${backOfficeCards(world)}
        <h2>Charges: ${charged} paid of ${transactions.length} started</h2>
        ${transactions.slice(-SHOWN).reverse().map(transactionCard)}
      </div>`,
  );
}
