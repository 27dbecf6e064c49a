export function broadcastSweepers(ctx: Context): Sweeper[] {
  return [
    { name: 'bulk SMS', everyMs: SECOND_MS, run: () => sendBroadcasts(ctx) },
    { name: 'delivery reports', everyMs: 3 * SECOND_MS, run: () => checkDeliveries(ctx) },
  ];
}
