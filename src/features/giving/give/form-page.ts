import type { PayableChurch } from '#common/churches/api/churches.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import type { getInstallation } from '#common/platform/api/installation.ts';
import type { Language } from '#common/platform/languages.ts';
import type { GiftDraft } from './gift-draft.ts';
import type { KeptTap } from './kept-taps.ts';
import type { MonthChoice } from './list-months.ts';

// What passes from the server to the form's inline script, and from that to the app.

/** What the server rendered the form from. It is in the page as JSON, so that the app can hydrate it. */
export interface FormPage {
  language: Language;
  installation: CallOutput<typeof getInstallation>;
  church: PayableChurch;
  months: MonthChoice[];
  /** What the fields were filled with. */
  preset: Partial<GiftDraft>;
  /** With no script, a gift's id follows from this and what is posted. */
  nonce: string;
  /** Set when a posted form comes back. */
  posted?: { notice?: string; problems?: Record<string, string> };
  /** The few texts that the inline script needs, by their keys. */
  texts: Record<string, string>;
}

export const FORM_PAGE_ID = 'form-page';

/** On the server's rendering of a gift's state: `ended`, or else `open`. */
export const GIFT_HEADER = 'offertory-gift';
/** Beside it, while the gift is about to change: what to send back as `seen`, to be told when it does. */
export const SEEN_HEADER = 'offertory-seen';

export function readFormPage(): FormPage | undefined {
  const json = document.getElementById(FORM_PAGE_ID)?.textContent;
  return json ? (JSON.parse(json) as FormPage) : undefined;
}

/** The form as the inline script left it. */
export interface Handover {
  typed: Partial<GiftDraft>;
  /** Give was tapped, so problems are shown. */
  submitted: boolean;
  /** Give was tapped on what may be a repeat, which the app is to ask about. */
  pending: boolean;
  /** The name of the field that is being typed in. */
  focused?: string;
}

/** A gift that was tapped, for as long as the app has not taken it. */
export interface HeldTap {
  tap: KeptTap;
  /** Shown in place of the form. */
  status: HTMLElement;
  isHeld: () => boolean;
  /** The API stored nothing. */
  onRefused: () => void;
}

export interface InlineForm {
  /** `send` is called with a gift that has been tapped, now or later, unless the app has taken it. */
  sendWith: (send: (held: HeldTap) => void) => void;
  /** Ends the script's work on the form. Only the first call gives anything. */
  release: () => Handover | undefined;
  /** From now on the app sends. `open` is called with a gift that has been tapped, now or later. */
  forwardTap: (open: (tap: KeptTap) => void) => void;
  /** Shows the app in place of the script's own account of that gift. */
  hideStatus: () => void;
}

declare global {
  interface Window {
    inlineForm?: InlineForm;
  }
}
