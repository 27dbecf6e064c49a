import type { TFunction } from 'i18next';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { HeldTap, InlineForm } from '#src/features/giving/give/form-page.ts';
import { keepTap, type KeptTap } from '#src/features/giving/give/kept-taps.ts';

// Holds a tapped gift, and says so, until the app or the small sender has loaded.

const root = document.getElementById('root') as HTMLElement;
const status = document.getElementById('inline-status') as HTMLElement;

let held: HeldTap | undefined;
let openInApp: ((tap: KeptTap) => void) | undefined;
let send: ((held: HeldTap) => void) | undefined;

/** Hands the gift to the app, if that is there, unless its giver is halfway through typing a code. */
function isHeld(): boolean {
  if (held && openInApp && !status.querySelector<HTMLInputElement>('[name=otp]')?.value) {
    openInApp(held.tap);
    held = undefined;
  }
  return held !== undefined;
}

export function showStatus(title: string, text: string, summary = ''): void {
  for (const [tag, words] of Object.entries({ h1: title, p: text, output: summary }))
    (status.querySelector(tag) as HTMLElement).textContent = words;
  root.hidden = true;
  status.hidden = false;
  scrollTo(0, 0);
}

/** Keeps the gift on the device before anything is sent. */
export function holdTap(t: TFunction, tap: KeptTap, onRefused: () => void): void {
  const kept = keepTap(tap);
  const { total_minor, currency, church } = tap.summary;
  showStatus(
    t(kept ? 'gift.stage.saved.title' : 'gift.not_sent'),
    t(kept ? 'gift.stage.saved.text' : 'gift.not_saved'),
    t('gift.amount_to', { amount: formatMoney(total_minor, currency), church: church.name }),
  );
  held = {
    tap,
    status,
    isHeld,
    onRefused() {
      held = undefined;
      onRefused();
    },
  };
  if (isHeld()) send?.(held);
}

export const tapHandover: Omit<InlineForm, 'release'> = {
  sendWith(sender) {
    send = sender;
    if (isHeld() && held) send(held);
  },
  forwardTap(open) {
    openInApp = open;
    isHeld();
  },
  hideStatus() {
    root.hidden = false;
    status.remove();
  },
};
