import type { TFunction } from 'i18next';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { isLanguage } from '#common/platform/languages.ts';
import { suggestNetwork } from '#common/platform/phone.ts';
import { describeForm } from '#src/features/giving/give/describe-form.ts';
import { readFormPage, type FormPage } from '#src/features/giving/give/form-page.ts';
import {
  BLANK_DRAFT,
  churchCodeFor,
  presetOf,
  readDraft,
  rememberGift,
  saveGiftDraft,
  visitChurch,
  type GiftDraft,
} from '#src/features/giving/give/gift-draft.ts';
import { draftFromFields, fieldsOfDraft } from '#src/features/giving/give/gift-fields.ts';
import { listKeptTaps, type KeptTap } from '#src/features/giving/give/kept-taps.ts';
import { chosenType, toggleSplit } from '#src/features/giving/give/read-amounts.ts';
import { readGiftForm, type ReadForm } from '#src/features/giving/give/read-gift-form.ts';
import { hasLapsed } from '#src/features/identity/auth/last-activity.ts';
import { newId } from '#src/lib/new-id.ts';
import { writeStored } from '#src/lib/web-storage.ts';
import { currentOwner, GUEST, loadSession, session } from '#src/offline/current-session.ts';
import type { NewGift, OutboxGift } from '#src/offline/database.ts';
import { isLeftByMember, mayRepeat } from '#src/offline/send-rules.ts';
import { holdTap, showStatus, tapHandover } from './hold-tap.ts';
import { loadApp } from './load-app.ts';
import { readOutbox } from './read-outbox.ts';
import { problemsOf, showProblems, showTexts, showValues } from './show-form.ts';

// Drives the server's give form from the first reply until the app hydrates it, with the app's own rules.

const PAINT_MS = 50;
/** A reload within this time goes back to the gift, so that it is not made again. */
const RESUME_MS = 10 * MINUTE_MS;

const { church, language, months, preset, texts } = readFormPage() as FormPage;
const t = ((key: string, blanks: Record<string, string> = {}) =>
  (texts[key] ?? '').replace(
    /\{\{(\w+)\}\}/gu,
    (_, name: string) => blanks[name] ?? '',
  )) as TFunction;
const form = document.forms[0] as HTMLFormElement;
const address = new URL(location.href);
const giftId = newId();
const listening = new AbortController();

/** Under what is typed: first what the server rendered, then what the device remembers. */
let base: GiftDraft = { ...BLANK_DRAFT, ...preset, ...presetOf(address.searchParams) };
let typed: Partial<GiftDraft> = {};
/** The fields as they were last shown. */
let seen = draftFromFields(
  new URLSearchParams({ type: chosenType({ ...BLANK_DRAFT, ...preset }, church)?._id ?? '' }),
  church,
);
let focused: string | undefined;
let earlier: OutboxGift[] | undefined;
let submitted = false;
let pending = false;
let tapped = false;

function readFields(): Partial<GiftDraft> {
  return draftFromFields(new FormData(form), church);
}

const draft = (): GiftDraft => ({ ...base, ...typed });
const read = (): ReadForm => readGiftForm(t, draft(), church, { giftId, language });

/** Gives the first field that has a problem. */
function show(): HTMLElement | undefined {
  const now = draft();
  const network = now.network ?? suggestNetwork(now.phone);
  showValues(form, fieldsOfDraft({ ...now, network, typeId: chosenType(now, church)?._id ?? '' }));
  seen = readFields();
  showTexts(form, describeForm(t, now, church, read(), months));
  return showProblems(form, submitted ? problemsOf(read(), now.parts !== null) : {});
}

/** Takes whatever differs from when the fields were last seen. */
function takeTyped(name = ''): void {
  const entries = Object.entries(readFields()).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(seen[key as keyof GiftDraft]),
  );
  const changes: Partial<GiftDraft> = Object.fromEntries(entries);
  if (name === 'amount' || name === 'suggested')
    changes.amount = new FormData(form).get(name) as string;
  if (name === 'phone') changes.network = null;
  if (name === 'split') Object.assign(changes, toggleSplit(t, draft(), church));
  if (/^(?:kind|phone|network)$/u.test(name)) changes.savedId = 'other';
  typed = { ...typed, ...changes };
}

function asksFirst(gift: NewGift): boolean {
  const now = Date.now();
  const owner = currentOwner();
  return (earlier ?? []).some((other) =>
    other.owner === GUEST || other.owner === owner
      ? !other.hidden && mayRepeat(other, gift, now)
      : owner === GUEST && isLeftByMember(other, now),
  );
}

function follow(tap: KeptTap): void {
  tapped = true;
  // The server says why, in the form as it was typed.
  holdTap(t, tap, () => (tap.terms.gift_id === giftId ? form.submit() : location.reload()));
}

function give(): void {
  submitted = true;
  const wrong = show();
  const { gift } = read();
  if (!gift) {
    wrong?.focus({ preventScroll: true });
    return wrong?.scrollIntoView({ block: 'center' });
  }
  if (tapped) return undefined;
  // It goes as it is shown, and this form shows no saved card, no repeat and no other people.
  typed = { ...typed, savedId: 'other', repeat: null, others: [] };
  // Whose gift it is, and whether it repeats one, are not known until the device has been read.
  pending = !earlier || asksFirst(gift);
  if (pending) return earlier && showStatus(t('give.same.title'), t('give.same.text'));
  rememberGift(draft(), gift);
  return follow({ ...gift, owner: currentOwner(), tappedAt: Date.now() });
}

async function readDevice(): Promise<void> {
  const [gifts] = await Promise.all([readOutbox(), loadSession()]);
  if (listening.signal.aborted) return;
  if (hasLapsed(session.get())) session.set(null);
  document.documentElement.toggleAttribute('data-signed-in', session.get() !== null);
  // The service worker opens the last form that it kept, which may no longer be the device's church.
  if (!address.searchParams.has('church') && churchCodeFor(address.searchParams) !== church.code)
    return form.closest('main')?.replaceChildren();
  const unfinished = listKeptTaps().find(
    ({ owner, state, ended, tappedAt }) =>
      owner === currentOwner() && (!state || (!ended && Date.now() - tappedAt < RESUME_MS)),
  );
  earlier = gifts;
  base = readDraft(address.searchParams, church);
  visitChurch(church.code);
  show();
  if (unfinished) follow(unfinished);
  else if (pending) give();
}

/** On the window, to come before React, which holds back events while it hydrates. */
function listen(type: string, handle: (event: Event, name: string) => void): void {
  const onEvent = (event: Event): void => {
    const field = event.target as HTMLInputElement;
    if (field instanceof Node && form.contains(field)) handle(event, field.name);
  };
  addEventListener(type, onEvent, { capture: true, signal: listening.signal });
}

listen('input', (_event, name) => {
  takeTyped(name);
  show();
  if (earlier) saveGiftDraft(draft());
});
listen('focusin', ({ target }, name) => {
  focused = name;
  if (name === 'amount') (target as HTMLInputElement).select();
});
// A field that the app removes loses the focus too, but only after it is asked for here.
listen('focusout', () =>
  setTimeout(() => form.contains(document.activeElement) || (focused = undefined)),
);
listen('submit', (event) => {
  event.preventDefault();
  event.stopPropagation();
  give();
});

window.inlineForm = {
  sendWith: tapHandover.sendWith,
  hideStatus() {
    listening.abort();
    document.documentElement.removeAttribute('data-signed-in');
    tapHandover.hideStatus();
  },
  forwardTap(open) {
    document.documentElement.removeAttribute('data-signed-in');
    tapHandover.forwardTap(open);
  },
  release() {
    if (listening.signal.aborted) return undefined;
    listening.abort();
    takeTyped();
    // She has begun, so a saved card must not take the wallet's place under her thumb.
    if (base.savedId && Object.keys(typed).length > 0) typed.savedId = 'other';
    showProblems(form, {});
    if (pending) tapHandover.hideStatus();
    return { typed: tapped ? {} : typed, submitted, pending, focused };
  },
};

// The language switch is a link. Its choice is the device's from now on, and no longer the address's.
const chosen = address.searchParams.get('lang');
if (isLanguage(chosen)) {
  writeStored('local', 'language', chosen);
  address.searchParams.delete('lang');
  history.replaceState(history.state, '', address);
}
// What the browser would put back after a reload may be another person's. The draft knows whose it is.
form.autocomplete = 'off';
// She may have begun while the rest of the page was arriving.
takeTyped();
show();
// After the form has been painted.
void readDevice().finally(() => setTimeout(() => void loadApp(), PAINT_MS));
