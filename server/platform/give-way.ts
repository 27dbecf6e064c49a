import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

// Giving and all other work share one thread, and the database's cores. So the rest pauses, between
// its statements and its slices, while giving has work in hand. Waiting for a gateway or a giver is not that.

/** Spans the moment between one statement of a gift and its next. */
const LINGER_MS = 3;
/** On a Sunday a gift is always in hand. Other work then still has a quarter of the time. */
const LONGEST_PAUSE_MS = 30;
const TURN_MS = 10;

let inHand = 0;
let lingersUntil = 0;
let turnEndsAt = 0;
let pause: Promise<void> | undefined;

/** Giving has taken one of its connections. */
export function givingResumes(): void {
  inHand += 1;
}

export function givingRests(): void {
  inHand -= 1;
  lingersUntil = performance.now() + LINGER_MS;
}

function isGivingBusy(): boolean {
  return inHand > 0 || performance.now() < lingersUntil;
}

async function waitOutGiving(): Promise<void> {
  const latest = performance.now() + LONGEST_PAUSE_MS;
  do await sleep(LINGER_MS);
  while (isGivingBusy() && performance.now() < latest);
  if (isGivingBusy()) turnEndsAt = performance.now() + TURN_MS;
  pause = undefined;
}

/** What other work waits for before its next step, if anything. */
export function pauseForGiving(): Promise<void> | undefined {
  if (isGivingBusy() && performance.now() >= turnEndsAt) pause ??= waitOutGiving();
  return pause;
}

/** For long work, between its slices: lets waiting requests in, and gifts finish. */
export async function giveWay(): Promise<void> {
  await nextTurn();
  await pauseForGiving();
}
