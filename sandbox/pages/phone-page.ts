import { expireOldPrompts } from '../paystack/transactions.ts';
import { WALLET_ENDINGS } from '../paystack/wallets.ts';
import { phoneKey, type Sms, type Transaction, type World } from '../world.ts';
import { dialPad, type PadQuery } from './dial-pad.ts';
import { html, money, timeOf, type Html } from './html.ts';
import { page } from './layout.ts';

const SHOWN = 20;
const WALLET_NAMES: Record<string, string> = { mtn: 'MTN', vod: 'Telecel', atl: 'AT' };

function promptCard({ reference, amount, currency, wallet }: Transaction): Html {
  const buttons =
    wallet?.step === 'prompt'
      ? html`<button class="main" name="action" value="approve">Approve</button>
          <button name="action" value="decline">Decline</button>
          <button name="action" value="ignore">Ignore</button>`
      : html`<button name="action" value="approve">Ran out. Approve late</button>`;
  return html`<form class="card" method="post">
    <p class="soft">${WALLET_NAMES[wallet?.provider ?? '']} wallet ${wallet?.phone}</p>
    <p class="figure">Pay ${money(amount, currency)}?</p>
    <input type="hidden" name="reference" value="${reference}" />
    <div class="row">${buttons}</div>
  </form>`;
}

function messageCard({ sender, recipient, message, at }: Sms): Html {
  const parts = message
    .split(/(https?:\/\/\S+)/u)
    .map((part, index) => (index % 2 === 1 ? html`<a href="${part}">${part}</a>` : html`${part}`));
  return html`<article class="card">
    <p class="soft">${sender} to +${recipient}, ${timeOf(at)}</p>
    <p>${parts}</p>
  </article>`;
}

/** Every phone at once, or the one whose number ends as given. */
export function phonePage(
  world: World,
  { number = '', ...pad }: PadQuery & { number?: string },
): string {
  expireOldPrompts(world);
  const ending = number.length > 4 ? phoneKey(number) : number;
  const promptsAt = (step: string): Html[] =>
    world.transactions
      .filter(({ wallet }) => wallet?.step === step && phoneKey(wallet.phone).endsWith(ending))
      .slice(-SHOWN)
      .reverse()
      .map(promptCard);
  const prompts = promptsAt('prompt');
  const messages = world.sms.filter((sms) => sms.recipient.endsWith(ending)).slice(-SHOWN);
  const dialling = html`<h2>Dial pad</h2>
    ${dialPad(world, pad)}`;
  // Whoever came to dial finds the pad first, and whoever came for a prompt finds that.
  const padFirst = (pad.session ?? pad.dial) !== undefined;

  return page(
    'Phone',
    html`<p class="soft">
        ${ending ? `The number that ends in ${ending.slice(-4)}.` : 'Every number.'} Answer a prompt
        here, then go back to the app.
      </p>
      ${padFirst ? dialling : html`<p><a href="phone?dial=">Dial a USSD code</a></p>`}
      <div id="live">
        <h2>Prompts</h2>
        ${prompts.length > 0 ? prompts : html`<p class="card soft">No prompt is waiting.</p>`}
        ${promptsAt('expired').slice(0, 2)}
        <h2>Messages</h2>
        ${messages.length > 0 ? messages.reverse().map(messageCard) : html`<p class="card soft">No messages yet.</p>`}
      </div>
      ${!padFirst && dialling}
      <h2>Invented test wallets</h2>
      <p class="soft">
        Telecel numbers ask for a code first. A number that ends in ${WALLET_ENDINGS.empty} has no
        funds, and one that ends in ${WALLET_ENDINGS.paysAtOnce} pays at once.
      </p>`,
  );
}
