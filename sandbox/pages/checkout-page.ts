import { returnUrlOf, TEST_CARDS } from '../paystack/checkouts.ts';
import type { Transaction } from '../world.ts';
import { html, money } from './html.ts';
import { page } from './layout.ts';

/** It offers test cards and has no field for a number, so that nobody types a real one. */
export function checkoutPage(transaction: Transaction): string {
  const { amount, currency, status, paidAt, gatewayResponse, checkout } = transaction;
  if (paidAt !== null) {
    const back = returnUrlOf(transaction);
    return page(
      'Checkout',
      html`<p class="card">This is paid. ${back && html`<a href="${back}">Go back</a>`}</p>`,
    );
  }
  const cards = TEST_CARDS.map(
    ({ number, label }, index) =>
      html`<label>
        <input type="radio" name="card" value="${number}" ${index === 0 && html`checked`} />
        ${label} <span class="soft">•••• ${number.slice(-4)}</span>
      </label>`,
  );
  return page(
    'Checkout',
    html`<form class="card" method="post">
        <p class="figure">${money(amount, currency)}</p>
        ${status === 'failed' && html`<p class="bad" role="alert">${gatewayResponse}. Try another card.</p>`}
        <fieldset>
          <legend class="soft">A test card that</legend>
          ${cards}
        </fieldset>
        <div class="row">
          <button class="main">Pay by card</button>
          <button name="wallet" value="yes">Pay by wallet</button>
        </div>
      </form>
      ${checkout?.cancelUrl && html`<p><a href="${checkout.cancelUrl}">Cancel and go back</a></p>`}`,
  );
}
