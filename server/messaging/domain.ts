import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { broadcastRoutes } from './broadcasts/routes.ts';
import { broadcastSweepers } from './broadcasts/sweepers.ts';
import { messageSweepers, MESSAGE_QUEUES } from './core/background.ts';
import { messageRetention } from './core/remove-messages.ts';
import { sendMessage } from './core/send-messages.ts';
import { templateRoutes } from './templates/routes.ts';

export const messagingDomain: Domain<PaymentContext> = {
  routes: [broadcastRoutes, templateRoutes],
  retention: messageRetention,
  sweepers: (ctx) => [...messageSweepers(ctx), ...broadcastSweepers(ctx)],
  workers: Object.fromEntries(MESSAGE_QUEUES.map((queue) => [queue, sendMessage])),
};
