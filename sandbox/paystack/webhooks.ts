import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from '../world.ts';

const TRIES = 4;
const RETRY_MS = 3000;
const TIMEOUT_MS = 30_000;
const COPIES = { deliver: 1, repeat: 3, lose: 0 };

async function post(url: string, body: string, signature: string): Promise<boolean> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', 'x-paystack-signature': signature },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.arrayBuffer();
    return response.status === 200;
  } catch {
    return false;
  }
}

async function retry(world: World, body: string, signature: string): Promise<void> {
  for (let tries = 1; tries < TRIES; tries += 1) {
    await sleep(RETRY_MS, undefined, { ref: false });
    if (world.webhookUrl === null || (await post(world.webhookUrl, body, signature))) return;
  }
}

/** Resolves after the first try of every copy. One that was not answered with 200 is tried again. */
export async function sendWebhook(world: World, event: string, data: object): Promise<void> {
  const body = JSON.stringify({ event, data });
  const signature = createHmac('sha512', world.secretKey).update(body).digest('hex');
  world.carryWebhook?.(body, signature);
  const url = world.webhookUrl;
  if (url === null) return;
  const copies = Array.from({ length: COPIES[world.controls.webhooks] }, async () => {
    if (!(await post(url, body, signature))) void retry(world, body, signature);
  });
  await Promise.all(copies);
}
