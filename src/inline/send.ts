import type { GiftState } from '#common/giving/api/giving.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { GIFT_HEADER, SEEN_HEADER, type HeldTap } from '#src/features/giving/give/form-page.ts';
import { forgetTap, keepTap, type KeptTap } from '#src/features/giving/give/kept-taps.ts';
import { GUEST } from '#src/offline/current-session.ts';
import { exchange } from '#src/offline/exchange.ts';
import { initializeCall } from '#src/offline/gift-call.ts';
import { isFinal, isFreshTap } from '#src/offline/send-rules.ts';
import { sleep, waitToRetry } from './retry.ts';

// Sees a guest's gift through while the app is still on its way, which on a crowded cell can take
// a minute. It is a file of its own, since sending needs the network anyway.

const POLL_MS = 3 * SECOND_MS;
const BETWEEN_HOLDS_MS = SECOND_MS;

const isPresent = (tap: KeptTap): boolean => !document.hidden && isFreshTap(tap, Date.now());

/** The server renders each state of the gift, with whatever can be done next. */
async function watch({ tap, status, isHeld }: HeldTap, state: GiftState): Promise<void> {
  const body = new URLSearchParams({ secret: state.link_secret ?? '', do: 'show' });
  const url = `/give/${state.reference}?lang=${tap.terms.language ?? ''}`;
  // A form in it leads on to the pages that need no script, which see the gift to its end.
  status.addEventListener('submit', () => keepTap({ ...tap, ended: true }));
  for (let shown = ''; isHeld(); await sleep(body.get('seen') ? BETWEEN_HOLDS_MS : POLL_MS)) {
    try {
      const reply = await fetch(url, { method: 'POST', body });
      const progress = reply.headers.get(GIFT_HEADER);
      body.set('seen', reply.headers.get(SEEN_HEADER) ?? '');
      const html = await reply.text();
      if (!progress || !isHeld()) continue;
      if (html !== shown) status.innerHTML = shown = html;
      if (progress === 'ended') return void keepTap({ ...tap, ended: true });
    } catch {
      // What is shown stands.
      body.delete('seen');
    }
  }
}

async function sendTap(held: HeldTap): Promise<void> {
  const { tap, isHeld } = held;
  // A member's gift needs her token, which only the app's sender may renew.
  for (let failures = 0; tap.owner === GUEST && isHeld(); failures += 1) {
    const outcome = await exchange(initializeCall({ ...tap, attempt: 1 }, isPresent(tap)));
    if (!isHeld()) return;
    if (outcome.kind === 'ok') {
      const state = outcome.data as GiftState;
      const checkout =
        tap.checkoutOpened === undefined && isPresent(tap) && state.authorization_url;
      keepTap(Object.assign(tap, { state }, checkout && { checkoutOpened: state.attempt }));
      if (checkout) location.assign(checkout);
      return watch(held, state);
    }
    if (isFinal(outcome)) {
      forgetTap(tap);
      return held.onRefused();
    }
    await waitToRetry(failures, outcome);
  }
}

window.inlineForm?.sendWith((held) => void sendTap(held));
