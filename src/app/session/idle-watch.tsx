import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { useGifts } from '#src/features/giving/gifts/use-gifts.ts';
import {
  COUNTDOWN_MS,
  hasLapsed,
  idleForMs,
  noteActivity,
} from '#src/features/identity/auth/last-activity.ts';
import { endSession, signOut } from '#src/features/identity/auth/sign-out.ts';
import { hasLockPin } from '#src/lib/lock-pin.ts';
import { slideShowing } from '#src/lib/slide-showing.ts';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { GUEST, session } from '#src/offline/current-session.ts';
import type { OutboxCount, OutboxGift } from '#src/offline/database.ts';
import { listOwnCounts } from '#src/offline/list-counts.ts';
import { listGifts } from '#src/offline/outbox.ts';
import { CountLock } from './count-lock.tsx';

/** As long as the server waits for a prompt. After that, a payment is no longer in progress. */
const PAYMENT_HOLDS_MS = 30 * MINUTE_MS;
const JUST_RECEIVED_MS = 10 * SECOND_MS;
/** A count that has been left for longer no longer keeps its counter signed in. */
const COUNT_HOLDS_MS = DAY_MS;
const NO_COUNTS: OutboxCount[] = [];
const ACTIVITY = ['pointerdown', 'keydown', 'wheel'] as const;

/** A guest's gift may be anyone's, so it keeps nobody signed in. */
function isBeingPaid({ owner, state, wish, tappedAt, answeredAt = 0 }: OutboxGift): boolean {
  const now = Date.now();
  // Back from a checkout page, the gift may be received before this has seen it pending.
  const justReceived = state?.status === 'success' && now - answeredAt < JUST_RECEIVED_MS;
  const unfinished = wish === 'pay' || state?.status === 'pending';
  return owner !== GUEST && (unfinished || justReceived) && now - tappedAt < PAYMENT_HOLDS_MS;
}

/** A phone with an open count and a PIN is locked in place of being signed out. */
function isHeldBy(counts: OutboxCount[]): boolean {
  return (
    hasLockPin() && counts.some(({ changedAt = 0 }) => Date.now() - changedAt < COUNT_HOLDS_MS)
  );
}

/** Before the server's form is taken over, so that what was typed or tapped in it stays a guest's. */
export async function endLapsedSession(): Promise<void> {
  if (!hasLapsed(session.get())) return;
  const [gifts, counts] = await Promise.all([listGifts(), listOwnCounts()]);
  if (!gifts.some(isBeingPaid) && !isHeldBy(counts)) await endSession('lapsed');
}

interface IdleWatchProps {
  timeoutMinutes: number;
  /** False on a member's own screens, on a phone that they chose to stay signed in on. */
  enforced: boolean;
}

/**
 * Warns, counts down and signs out. Activity in any tab counts, and so does time with the app closed.
 * Nobody can sign in with no network, so a phone with an open count and a PIN is locked instead.
 */
export function IdleWatch({ timeoutMinutes, enforced }: IdleWatchProps): ReactElement | null {
  const { t } = useTranslation();
  const [secondsLeft, setSecondsLeft] = useState<number | null>(null);
  const [locked, setLocked] = useState(false);
  const gifts = useGifts();
  const counts = useLiveQuery(listOwnCounts, NO_COUNTS);
  const covered = useSignal(slideShowing);
  const wasLocked = useRef(false);
  const warnAfterMs = timeoutMinutes * MINUTE_MS;

  useEffect(() => {
    // Once the warning is due, only Resume counts: a phone picked up an hour later is not resumed.
    // Where no warning is given, every touch counts, unless that would open a locked count.
    const onActivity = (): void => {
      const alwaysCounts = !enforced && counts && !isHeldBy(counts) && !wasLocked.current;
      if (alwaysCounts || idleForMs() < warnAfterMs) noteActivity();
    };
    for (const name of ACTIVITY) window.addEventListener(name, onActivity, { passive: true });
    return () => {
      for (const name of ACTIVITY) window.removeEventListener(name, onActivity);
    };
  }, [warnAfterMs, enforced, counts]);

  useEffect(() => {
    if (!enforced || !gifts || !counts) return undefined;
    const tick = (): void => {
      if (gifts.some(isBeingPaid)) noteActivity();
      const held = isHeldBy(counts);
      const due = idleForMs() >= warnAfterMs;
      // A lock that has lost its PIN or its count must not give way to Resume.
      wasLocked.current = due && (held || wasLocked.current);
      setLocked(wasLocked.current);
      if (held) return setSecondsLeft(null);
      const leftMs = wasLocked.current ? 0 : warnAfterMs + COUNTDOWN_MS - idleForMs();
      if (leftMs <= 0) void endSession(idleForMs() > performance.now() ? 'lapsed' : 'idle');
      else setSecondsLeft(leftMs <= COUNTDOWN_MS ? Math.ceil(leftMs / SECOND_MS) : null);
    };
    tick();
    const timer = setInterval(tick, SECOND_MS);
    return () => clearInterval(timer);
  }, [enforced, gifts, counts, warnAfterMs]);

  const resume = (): void => {
    noteActivity();
    setSecondsLeft(null);
    setLocked(false);
  };
  if (covered) return null;
  if (enforced && locked) return <CountLock onUnlock={resume} />;
  if (!enforced || secondsLeft === null) return null;
  return (
    <Dialog role="alertdialog" title={t('auth.idle.title')} onClose={resume}>
      <p className="text-soft tabular-nums">{t('auth.idle.text', { seconds: secondsLeft })}</p>
      <Button look="main" onClick={resume}>
        {t('auth.idle.resume')}
      </Button>
      <Button onClick={signOut}>{t('auth.sign_out')}</Button>
    </Dialog>
  );
}
