import { createECDH, createHmac, ECDH } from 'node:crypto';
import { generateRequestDetails, getVapidHeaders } from 'web-push';
import { HOUR_MS } from '#common/platform/durations.ts';
import type { PushSender, PushTarget } from './senders.ts';

interface WebPushOptions {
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
/** A 401 or 403 is about our token, and says nothing of the subscription. */
const GONE = [404, 410];
/** Apple asks for no more than one new token an hour. Each is valid for twelve. */
const TOKEN_REUSE_MS = HOUR_MS;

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
  const publicKey = pair.getPublicKey('base64url');
  const tokens = new Map<string, { header: string; signedAt: number }>();

  function authorizationFor(endpoint: string): string {
    const now = Date.now();
    for (const [service, { signedAt }] of tokens)
      if (Math.abs(now - signedAt) >= TOKEN_REUSE_MS) tokens.delete(service);
    const { origin } = new URL(endpoint);
    const token = tokens.get(origin) ?? {
      header: getVapidHeaders(
        origin,
        options.contactUrl,
        publicKey,
        privateKey.toString('base64url'),
        'aes128gcm',
      ).Authorization,
      signedAt: now,
    };
    tokens.set(origin, token);
    return token.header;
  }

  function accepts({ endpoint, keys }: PushTarget): boolean {
    if (!URL.canParse(endpoint) || !isOnCurve(keys.p256dh)) return false;
    const { href } = new URL(endpoint);
    return (
      BROWSER_MAKERS.test(href) || options.otherServices.some((each) => href.startsWith(`${each}/`))
    );
  }

  return {
    publicKey,
    accepts,
    async send(target, payload) {
      if (!accepts(target)) return { kind: 'rejected', cause: 'Not a push service that we use' };
      const sealed = generateRequestDetails(target, JSON.stringify(payload), {
        headers: { Authorization: authorizationFor(target.endpoint) },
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
        const body = await response.text();
        if (response.ok) return { kind: 'sent', providerId: payload.id };
        const reason = /"reason": ?"(\w{1,60})"/u.exec(body)?.[1] ?? '';
        const cause = `The push service answered ${response.status} ${reason}`.trim();
        return { kind: GONE.includes(response.status) ? 'rejected' : 'not_sent', cause };
      } catch {
        return { kind: 'unconfirmed', cause: 'The push service did not answer' };
      }
    },
  };
}
