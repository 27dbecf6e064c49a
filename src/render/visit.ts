import { parseCookie, stringifySetCookie, type SetCookie } from 'cookie';
import type { Call, CallOutput } from '#common/platform/api/call.ts';
import { getInstallation } from '#common/platform/api/installation.ts';
import {
  isLanguage,
  LANGUAGE_COOKIE,
  pickLanguage,
  type Language,
} from '#common/platform/languages.ts';
import type { PageReply, PageRequest } from '#common/platform/pages.ts';
import { exchange, type Outcome } from '#src/offline/exchange.ts';
import type { ApiRequest } from '#src/offline/request.ts';

/** One request for a page, with what every page needs of it. */
export interface Visit extends PageRequest {
  language: Language;
  cookies: Record<string, string | undefined>;
  call: <C extends Call>(request: ApiRequest<C>) => Promise<Outcome<CallOutput<C>>>;
  setCookie: (cookie: SetCookie) => void;
  /** No page may be kept for another phone: each holds a nonce or a gift. */
  reply: (status: number, headers: Record<string, string>, html?: string) => PageReply;
}

export type Installation = CallOutput<typeof getInstallation>;

export function beginVisit(request: PageRequest): Visit {
  const { url, headers, fetch: send } = request;
  const cookies = parseCookie(String(headers.cookie ?? ''));
  const chosen = url.searchParams.get('lang');
  const wanted = [chosen, cookies.language, ...String(headers['accept-language'] ?? '').split(',')];
  const setCookies: string[] = [];
  const visit: Visit = {
    ...request,
    cookies,
    language: pickLanguage(wanted.map((tag) => tag ?? '')),
    call: (parts) => exchange(parts, undefined, { send }) as Promise<never>,
    setCookie(cookie) {
      const secure = url.protocol === 'https:';
      setCookies.push(
        stringifySetCookie({ path: '/give', httpOnly: true, sameSite: 'lax', secure, ...cookie }),
      );
    },
    reply: (status, more, html) => ({
      status,
      headers: { 'cache-control': 'private, no-cache', 'set-cookie': setCookies, ...more },
      html,
    }),
  };
  if (isLanguage(chosen) && !request.fields)
    visit.setCookie({ ...LANGUAGE_COOKIE, value: chosen, httpOnly: false });
  return visit;
}

export async function readInstallation({ call }: Visit): Promise<Installation | undefined> {
  const outcome = await call({ call: getInstallation });
  return outcome.kind === 'ok' ? outcome.data : undefined;
}

/** Another site's page must not be able to send prompts from its visitors' addresses. */
export function isFromElsewhere({ headers }: Visit): boolean {
  return headers['sec-fetch-site'] === 'cross-site' || headers['sec-fetch-site'] === 'same-site';
}
