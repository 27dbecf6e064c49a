// A tap often changes what is under the finger: Publish becomes Unpublish, a dialog puts its
// confirm button there, or the next row slides up. The second half of a double tap must not press
// that. So whatever appears where someone last tapped lets taps through for a moment, which is
// too short to have read it. Everything else, the same unchanged button, and the keyboard are left alone.

const CONTROLS = 'button, a, label, select, summary';
/** What most systems allow between the halves of a double click. */
const HOLD_OFF_MS = 500;
/** On a slow network the change comes long after its tap, just as the tap is tried again. */
const WATCH_MS = 10_000;
/** How far apart two taps of one finger may land. */
const REACH_PX = 16;
const AROUND = [-REACH_PX, 0, REACH_PX];

interface Tap {
  x: number;
  y: number;
  at: number;
  /** The controls that were seen there, and what each meant. */
  seen: Map<Element, string>;
}

let last: Tap | undefined;
const changes = new MutationObserver(blockNewControls);

/** Without figures, since a count or an amount that changes is still the same button. */
function meaningOf(control: Element): string {
  const words = control.getAttribute('aria-label') ?? control.textContent;
  const switchedOn = control.querySelector('[role=switch]')?.getAttribute('aria-checked') ?? '';
  return words.replace(/\d/gu, '') + switchedOn;
}

/** At each point around a tap, the elements that are there, topmost first. */
function stacksAround({ x, y }: Tap): Element[][] {
  return AROUND.flatMap((dx) => AROUND.map((dy) => document.elementsFromPoint(x + dx, y + dy)));
}

function noteAsSeen({ seen }: Tap, element: unknown): void {
  const control = element instanceof Element && element.closest(CONTROLS);
  if (control) seen.set(control, meaningOf(control));
}

function stopWatching(): void {
  last = undefined;
  changes.disconnect();
}

function blockNewControls(): void {
  if (!last || performance.now() - last.at > WATCH_MS) return stopWatching();
  const { seen } = last;
  const there = stacksAround(last)
    .flat()
    .flatMap((element) => element.closest(CONTROLS) ?? []);
  for (const control of new Set([...seen.keys(), ...there])) {
    const meaning = meaningOf(control);
    if (seen.get(control) === meaning) continue;
    seen.set(control, meaning);
    // An animation ends by itself, and touches no attribute that React keeps.
    control.animate({ pointerEvents: ['none', 'none'] }, HOLD_OFF_MS);
  }
}

function watchTap({ detail, clientX: x, clientY: y, target }: MouseEvent): void {
  const byKeyboard = detail === 0;
  if (byKeyboard || !(target instanceof Element) || !target.closest(CONTROLS)) return;
  last = { x, y, at: performance.now(), seen: new Map() };
  for (const [topmost] of stacksAround(last)) noteAsSeen(last, topmost);
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-label', 'aria-checked', 'open'],
  });
}

function followPress({ clientX, clientY, target }: PointerEvent): void {
  if (last && Math.hypot(clientX - last.x, clientY - last.y) <= 2 * REACH_PX)
    noteAsSeen(last, target);
  else stopWatching();
}

/** Holds for every screen from then on. Calling it again changes nothing. */
export function guardDoubleTaps(): void {
  const options = { capture: true, passive: true };
  addEventListener('click', watchTap, options);
  addEventListener('pointerdown', followPress, options);
  // A new screen scrolls to its top by itself.
  addEventListener('scroll', blockNewControls, options);
  for (const movedOn of ['keydown', 'wheel', 'pointercancel'])
    addEventListener(movedOn, stopWatching, options);
}
