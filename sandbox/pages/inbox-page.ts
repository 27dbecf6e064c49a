import type { ReceivedMail, World } from '../world.ts';
import { html, timeOf, type Html } from './html.ts';
import { page } from './layout.ts';

const SHOWN = 20;

function mailCard(mail: ReceivedMail, index: number): Html {
  const body = mail.html
    ? html`<iframe
        title="${mail.subject}"
        sandbox="allow-top-navigation-by-user-activation"
        srcdoc="${`<base target="_top">${mail.html}`}"
      ></iframe>`
    : html`<p>${mail.text}</p>`;
  return html`<details class="card" ${index === 0 && html`open`}>
    <summary><strong>${mail.subject}</strong></summary>
    <p class="soft">${mail.from} to ${mail.to}, ${timeOf(mail.at)}</p>
    ${body}
  </details>`;
}

export function inboxPage(world: World): string {
  const cards = world.mail.slice(-SHOWN).reverse().map(mailCard);
  return page(
    'Inbox',
    html`<div id="live">
      ${cards.length > 0 ? cards : html`<p class="card soft">No mail yet.</p>`}
    </div>`,
  );
}
