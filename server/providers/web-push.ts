import { createECDH, createHmac, ECDH } from 'node:crypto';
import { generateRequestDetails } from 'web-push';
import type { PushSender, PushTarget } from './senders.ts';

export interface WebPushOptions {
  appSecret: string;
  /** Tells a push service who is sending. */
  contactUrl: string;
  /** Addresses that are accepted beside the browser makers' own, by how they begin. */
  otherServices: readonly string[];
  timeoutMs: number;
}

const CURVE = 'prime256v1';
const BROWSER_MAKERS =
  /^https:\/\/(?:[a-z\d-]+\.)*(?:fcm\.googleapis\.com|push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)\//u;
/** Long enough for a phone that has data only now and then. */
const KEEP_SECONDS = 3 * 24 * 3600;
const GONE = [401, 403, 404, 410];

function isOnCurve(key: string): boolean {
  try {
    ECDH.convertKey(key, CURVE, 'base64url');
    return true;
  } catch {
    return false;
  }
}

/** The keys derive from APP_SECRET, so every process has the same pair and none is stored. */
export function createWebPush(options: WebPushOptions): PushSender {
  const privateKey = createHmac('sha256', options.appSecret).update('web push').digest();
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey);
  const vapidDetails = {
    subject: options.contactUrl,
    publicKey: pair.getPublicKey('base64url'),
    privateKey: privateKey.toString('base64url'),
  };

  function accepts({ endpoint, keys }: PushTarget): boolean {
    if (!URL.canParse(endpoint) || !isOnCurve(keys.p256dh)) return false;
    const { href } = new URL(endpoint);
    return (
      BROWSER_MAKERS.test(href) || options.otherServices.some((each) => href.startsWith(`${each}/`))
    );
  }

  return {
    publicKey: vapidDetails.publicKey,
    accepts,
    async send(target, payload) {
      if (!accepts(target)) return { kind: 'rejected', cause: 'Not a push service that we use' };
      const sealed = generateRequestDetails(target, JSON.stringify(payload), {
        vapidDetails,
        TTL: KEEP_SECONDS,
      });
      try {
        const response = await fetch(target.endpoint, {
          method: 'POST',
          headers: sealed.headers,
          body: new Uint8Array(sealed.body),
          redirect: 'manual',
          signal: AbortSignal.timeout(options.timeoutMs),
        });
        await response.body?.cancel();
        if (response.ok) return { kind: 'sent', providerId: payload.id };
        const cause = `The push service answered ${response.status}`;
        return { kind: GONE.includes(response.status) ? 'rejected' : 'not_sent', cause };
      } catch {
        return { kind: 'unconfirmed', cause: 'The push service did not answer' };
      }
    },
  };
}
