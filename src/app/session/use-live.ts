import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { SECOND_MS } from '#common/platform/durations.ts';
import type { LivePart, LiveTopic } from '#common/platform/live.ts';
import { whenIdle } from '#src/lib/activity.ts';
import { api, resourceTag } from '#src/lib/api.ts';
import { showToast } from '#src/lib/feedback.ts';
import { reachable } from '#src/offline/exchange.ts';
import { listGifts, refreshGift } from '#src/offline/outbox.ts';
import { isOpen } from '#src/offline/send-rules.ts';
import { checkSession } from './check-session.ts';

/** During a service gifts come many a second, and a dashboard need not be fetched for each. */
const CHURCH_PACE_MS = 2 * SECOND_MS;
/** The first screen goes first, but a download that hangs must not keep the news away. */
const OPEN_WITHIN_MS = 3 * SECOND_MS;

async function refreshOpenGifts(): Promise<void> {
  for (const gift of await listGifts())
    if (isOpen(gift) || gift.state?.status === 'failed') await refreshGift(gift.key);
}

/** Keeps a socket open, from after the first paint, and refetches whatever it says has changed. */
export function useLive(): void {
  const dispatch = useDispatch();
  const { i18n } = useTranslation();
  const [since] = useState(Date.now);
  useEffect(() => {
    let paceTimer: ReturnType<typeof setTimeout> | undefined;
    const changed = (topic: LiveTopic, part?: LivePart): void => {
      if (topic === 'church') {
        paceTimer ??= setTimeout(() => {
          paceTimer = undefined;
          dispatch(api.util.invalidateTags([topic]));
        }, CHURCH_PACE_MS);
        return;
      }
      if (topic === 'session') void checkSession();
      dispatch(api.util.invalidateTags([part ? resourceTag(part) : topic]));
      if (topic === 'giving') refreshOpenGifts().catch(() => undefined);
    };
    // These two may be older than anything that the server remembers.
    const caughtUp = (topics: LiveTopic[]): void => {
      dispatch(api.util.invalidateTags(topics));
      void checkSession();
      refreshOpenGifts().catch(() => undefined);
    };
    // Being offline is no error. Having the API but no socket is.
    const gaveUp = (): void => {
      if (reachable.get()) dispatch(showToast(i18n.t('errors.socket')));
    };
    const stopping = whenIdle(OPEN_WITHIN_MS)
      .then(() => import('./open-socket.ts'))
      .then(({ openSocket }) =>
        openSocket({ changed, caughtUp, gaveUp, beforeRetry: checkSession }, since),
      )
      .catch(() => undefined);
    return () => {
      clearTimeout(paceTimer);
      void stopping.then((stop) => stop?.());
    };
  }, [dispatch, i18n, since]);
}
