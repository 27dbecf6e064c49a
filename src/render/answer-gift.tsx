import type { TFunction } from 'i18next';
import {
  cancelLinkedGift,
  payGift,
  submitGiftCode,
  verifyOwnGift,
} from '#common/giving/api/gift-access.ts';
import type { GiftState } from '#common/giving/api/giving.ts';
import type { PageReply } from '#common/platform/pages.ts';
import { isOver, stageOf } from '#src/features/giving/gifts/gift-stage.ts';
import { GIFT_HEADER, SEEN_HEADER } from '#src/features/giving/give/form-page.ts';
import { readCode } from '#src/features/payments/code-form.tsx';
import type { Stage } from '#src/features/payments/payment-stage.ts';
import { methodFromFields, readMethod } from '#src/features/payments/read-method.ts';
import { failureText } from '#src/lib/failure-text.ts';
import type { Outcome } from '#src/offline/exchange.ts';
import { waitFor } from '#src/offline/gift-call.ts';
import { progressToWaitOn } from '#src/offline/send-rules.ts';
import { keepNonce } from './nonce.ts';
import { PlainGift, type GiftAction, type PlainGiftProps, type Refused } from './plain-gift.tsx';
import { answerFailure, answerWithShell, renderPart, renderPlainPage } from './plain-page.tsx';
import { textsIn, withoutHoisted } from './render.tsx';
import { isFromElsewhere, readInstallation, type Visit } from './visit.ts';

// A gift's link ends in its secret, which a browser never sends. So one that has no script is given
// the secret in a cookie for that gift's page alone, or in the page's address if it refuses cookies.

const SECRET_COOKIE = { name: 'gift-secret', maxAge: 7 * 24 * 60 * 60 };
/** A page that will be held back for news is asked for sooner. Meanwhile the browser shows the last one. */
const REFRESH_SECONDS = { held: 2, answered: 5 };
/** They change by themselves, and have nothing to type. */
const WATCHED: Stage[] = ['approve', 'checking', 'charging', 'checkout'];

function addressOf(visit: Visit, { reference, link_secret: secret }: GiftState): string {
  const hasCookies = visit.headers.cookie !== undefined;
  return `/give/${reference}?plain&lang=${visit.language}${secret && !hasCookies ? `&secret=${secret}` : ''}`;
}

/** After a form is posted, so that a reload asks for the gift's state and posts nothing again. */
export function goToGift(visit: Visit, state: GiftState, flag?: 'known'): PageReply {
  const { reference, link_secret: value = '', authorization_url: checkout } = state;
  visit.setCookie({ ...SECRET_COOKIE, value, path: `/give/${reference}` });
  // A service worker answers this address with the app, which reads the secret after the #.
  const next = checkout ? 'checkout' : flag;
  const location = `${addressOf(visit, state)}${next ? `&${next}` : ''}#${value}`;
  return visit.reply(303, { location });
}

function asOutboxGift(state: GiftState): PlainGiftProps['gift'] | undefined {
  const { gift, reference, attempt, total_minor, currency } = state;
  const unused = { key: 0, owner: '', revision: 0, failures: 0, createdAt: 0, tappedAt: 0 };
  const summary = gift && { ...gift, total_minor, currency };
  return summary && { ...unused, kind: 'gift', reference, attempt, state, summary };
}

async function showGift(visit: Visit, state: GiftState, refused?: Refused): Promise<PageReply> {
  const gift = asOutboxGift(state);
  if (!gift) return answerFailure(visit, { kind: 'refused', code: 'gift_not_found' });
  const { searchParams } = visit.url;
  const stage = stageOf(gift);
  const here = addressOf(visit, state);
  const asking = searchParams.get('ask');
  const screen = (
    <PlainGift
      gift={gift}
      refused={refused}
      here={here}
      asking={asking}
      known={searchParams.has('known')}
    />
  );
  const installation = await readInstallation(visit);
  const seen = progressToWaitOn(state);
  const headers: Record<string, string> = {
    'cache-control': 'no-store',
    [GIFT_HEADER]: isOver(stage) ? 'ended' : 'open',
    [SEEN_HEADER]: seen ?? '',
  };
  // The form's inline script shows this in its own page.
  if (visit.fields?.get('do') === 'show')
    return visit.reply(200, headers, withoutHoisted(renderPart(visit, installation, screen)));

  // She has seen how it ended, so the same words are a new gift from now on.
  if (isOver(stage) && state.link_secret) keepNonce(visit);
  // The content security policy lets no form lead to another site, so the checkout is a step of its own.
  if (searchParams.has('checkout') && state.authorization_url)
    headers.refresh = `0; url=${state.authorization_url}`;
  else if (WATCHED.includes(stage) && !asking && !refused)
    headers.refresh = seen
      ? `${REFRESH_SECONDS.held}; url=${here}&seen=${seen}`
      : `${REFRESH_SECONDS.answered}; url=${here}`;
  return visit.reply(refused ? 422 : 200, headers, renderPlainPage(visit, installation, screen));
}

/** Gives the API's answer, or what is wrong with the fields. */
function act(
  t: TFunction,
  { call }: Visit,
  fields: URLSearchParams,
  { reference, currency, link_secret: secret }: GiftState,
): Promise<Outcome<GiftState>> | Refused | undefined {
  const params = { reference };
  const attempt = Number(fields.get('attempt'));
  const action = fields.get('do') as GiftAction | null;
  if (action === 'cancel') return call({ call: cancelLinkedGift, params, body: { secret } });
  if (action === 'pay') return call({ call: payGift, params, body: { secret, attempt } });
  const next = { secret, attempt: attempt + 1 };
  if (action === 'retry') return call({ call: payGift, params, body: next });
  if (action === 'other') {
    const draft = methodFromFields(fields);
    const { method, problems } = readMethod(t, draft, currency);
    return method
      ? call({ call: payGift, params, body: { ...next, method } })
      : { method: { draft, problems } };
  }
  if (action !== 'code') return undefined;
  const value = fields.get('otp') ?? '';
  const otp = readCode(value);
  return otp
    ? call({ call: submitGiftCode, params, body: { secret, otp } })
    : { code: { value, problem: t('gift.code_problem') } };
}

async function takeAction(
  visit: Visit,
  fields: URLSearchParams,
  state: GiftState,
): Promise<PageReply> {
  const t = textsIn(visit.language);
  const done = await act(t, visit, fields, state);
  if (!done || !('kind' in done)) return showGift(visit, state, done);
  const value = fields.get('otp');
  if (done.kind === 'ok') {
    return value !== null && done.data.next_step === 'enter_code'
      ? showGift(visit, done.data, { code: { value, problem: t('gift.code_not_taken') } })
      : goToGift(visit, done.data);
  }
  const problem = failureText(t, done);
  return showGift(visit, state, {
    ...(value === null ? { notice: problem } : { code: { value, problem } }),
    method: fields.has('phone') ? { draft: methodFromFields(fields), problems: {} } : undefined,
  });
}

/** The app shows a gift, unless the browser has no script or made this gift without one. */
export async function answerGift(visit: Visit, reference: string): Promise<PageReply> {
  const { url, fields, cookies } = visit;
  const secret =
    fields?.get('secret') ?? url.searchParams.get('secret') ?? cookies[SECRET_COOKIE.name];
  if (!fields && secret === undefined && !url.searchParams.has('plain'))
    return answerWithShell(visit);
  // A tap, and the step to the checkout page, wait for nothing.
  const looks = fields ? fields.get('do') === 'show' : !url.searchParams.has('checkout');
  const wait = looks && waitFor((fields ?? url.searchParams).get('seen') || undefined);
  const found = await visit.call({ call: verifyOwnGift, body: { reference, secret, ...wait } });
  if (found.kind !== 'ok') {
    const lost = { kind: 'refused', code: 'gift_not_found' } as const;
    return answerFailure(visit, found.kind === 'refused' ? lost : found);
  }
  return fields && !isFromElsewhere(visit)
    ? takeAction(visit, fields, found.data)
    : showGift(visit, found.data);
}
