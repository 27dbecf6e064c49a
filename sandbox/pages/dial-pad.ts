import type { Dialogue, World } from '../world.ts';
import { html, type Html } from './html.ts';

const SAMPLE_PHONE = '0551234987';

export interface PadQuery {
  /** The USSD session that is on the screen. */
  session?: string;
  /** What the form starts with. */
  from?: string;
  dial?: string;
}

const KEYS = html`<div class="keys" role="group" aria-label="Keys">
  ${Array.from('123456789*0#', (key) => html`<button type="button" onclick="this.form.text.value += this.textContent">${key}</button>`)}
</div>`;

function sessionCard({ id, msisdn, screen, open }: Dialogue): Html {
  const close = html`<a class="button" href="phone?from=0${msisdn.slice(3)}"
    >${open ? 'Hang up' : 'Close'}</a
  >`;
  return html`<form class="card" method="post" action="phone/enter">
    <p class="soft">+${msisdn}</p>
    <p class="screen" role="status">${screen}</p>
    <input type="hidden" name="session" value="${id}" />
    ${open && html`<label>Reply <input name="text" inputmode="none" autocomplete="off" required autofocus /></label>`}
    <div class="row">${open && html`<button class="main">Send</button>`} ${close}</div>
    ${open && KEYS}
  </form>`;
}

export function dialPad(world: World, { session, from = SAMPLE_PHONE, dial }: PadQuery): Html {
  if (!world.ussd) return html`<p class="card soft">This installation has no USSD code.</p>`;
  const dialogue = world.dialogues.find(({ id }) => id === session);
  if (dialogue) return sessionCard(dialogue);

  return html`<form class="card" method="post" action="phone/dial">
    <label>This phone's number <input name="from" type="tel" value="${from}" required /></label>
    <label
      >Dial
      <input
        name="text"
        inputmode="none"
        autocomplete="off"
        value="${dial}"
        placeholder="${world.ussd.code}"
    /></label>
    <div class="row"><button class="main">Call</button></div>
    ${KEYS}
    <p class="soft">
      Left empty, it dials ${world.ussd.code}. A church's number is on its poster: Grace Assembly's
      is 104.
    </p>
  </form>`;
}
