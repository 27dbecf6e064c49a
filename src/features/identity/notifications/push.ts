import { useState } from 'react';
import { getPushKey, subscribeToPush, unsubscribeFromPush } from '#common/identity/api/profile.ts';
import { api, callApi } from '#src/lib/api.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { ON_EACH_VISIT } from '#src/lib/use-query-state.ts';
import type { Failure } from '#src/offline/exchange.ts';

/** `blocked` can be undone only in the browser's own settings. */
type PushState = 'unsupported' | 'blocked' | 'off' | 'on';

const { usePushKeyQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    pushKey: build.query({
      queryFn: () => callApi({ call: getPushKey }),
    }),
  }),
});

function canPush(): boolean {
  return 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;
}

/** Stops this browser's pushes, and takes down those that are showing. It needs no network. */
export async function forgetPush(): Promise<void> {
  const registration = canPush() ? await navigator.serviceWorker.getRegistration() : undefined;
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

async function subscribe(publicKey: string): Promise<Failure | undefined> {
  if ((await Notification.requestPermission()) !== 'granted') return undefined;
  try {
    // One that was made with another key, or for another user, cannot be used.
    await forgetPush();
    const { pushManager } = await navigator.serviceWorker.ready;
    const { endpoint = '', keys = {} } = (
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey })
    ).toJSON();
    const body = { endpoint, keys: { p256dh: keys.p256dh ?? '', auth: keys.auth ?? '' } };
    return await runMutation({ call: subscribeToPush, body });
  } catch {
    return { kind: 'refused', code: 'push_not_accepted' };
  }
}

/** `state` is undefined until the server has said whether this session is subscribed. */
export function usePush(): { state?: PushState; turn: (on: boolean) => void } {
  const report = useReportFailure();
  const { data, refetch } = usePushKeyQuery(undefined, { ...ON_EACH_VISIT, skip: !canPush() });
  const [, redraw] = useState(0);
  const unsubscribe = (): Promise<Failure | undefined> =>
    runMutation({ call: unsubscribeFromPush }, forgetPush);
  const turn = (on: boolean): void =>
    report(
      (on ? subscribe(data?.public_key ?? '') : unsubscribe()).finally(() =>
        refetch().then(() => redraw(Date.now())),
      ),
    );

  if (!canPush()) return { state: 'unsupported', turn };
  if (Notification.permission === 'denied') return { state: 'blocked', turn };
  return {
    state: data && (data.endpoint && Notification.permission === 'granted' ? 'on' : 'off'),
    turn,
  };
}
