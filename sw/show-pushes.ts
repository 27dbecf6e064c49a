import type { PushPayload } from '#common/messaging/push.ts';
import { currentOwner, GUEST, loadSession } from '#src/offline/current-session.ts';

declare const self: ServiceWorkerGlobalScope;

async function show({ id, owner, title, text, link }: PushPayload): Promise<void> {
  await loadSession();
  if (owner === currentOwner()) {
    await self.registration.showNotification(title, {
      body: text,
      tag: id,
      icon: '/icon-192.png',
      data: link,
    });
  } else if (currentOwner() === GUEST) {
    // They signed out with no network. With this gone, the server turns to SMS.
    await (await self.registration.pushManager.getSubscription())?.unsubscribe();
  }
}

/** Shows what the server pushes, but only to the account that it is for. */
export function showPushes(): void {
  self.addEventListener('push', (event) => {
    if (event.data) event.waitUntil(show(event.data.json() as PushPayload));
  });
  self.addEventListener('notificationclick', (event) => {
    event.notification.close();
    event.waitUntil(self.clients.openWindow(String(event.notification.data)));
  });
}
