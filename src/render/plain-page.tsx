import { CircleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Provider } from 'react-redux';
import { StaticRouter } from 'react-router-dom';
import type { PageReply } from '#common/platform/pages.ts';
import { DemoBanner } from '#src/app/layouts/brand.tsx';
import { seedQueries } from '#src/app/seed-queries.ts';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Page } from '#src/components/page.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { UNTIL_KNOWN } from '#src/lib/use-installation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { fillTemplate, readTemplate, render, storeWith, textsIn } from './render.tsx';
import type { Installation, Visit } from './visit.ts';

/** Renders the app's components outside the app. */
export function renderPart(
  { language }: Visit,
  installation: Installation | undefined,
  children: ReactNode,
): string {
  const store = storeWith(seedQueries({ installation: installation ?? UNTIL_KNOWN }, Date.now()));
  return render(
    language,
    <Provider store={store}>
      <StaticRouter location="/">{children}</StaticRouter>
    </Provider>,
  );
}

/** A whole page with no script. */
export function renderPlainPage(
  visit: Visit,
  installation: Installation | undefined,
  children: ReactNode,
): string {
  const app = renderPart(
    visit,
    installation,
    <>
      <DemoBanner />
      <main className="mx-auto max-w-lg p-4">{children}</main>
    </>,
  );
  return fillTemplate(readTemplate('plain'), { language: visit.language, app });
}

export function HiddenFields({ fields }: { fields: Iterable<[string, string]> }): ReactElement {
  return (
    <>
      {[...fields].map(([name, value]) => (
        <input key={`${name}=${value}`} type="hidden" name={name} value={value} />
      ))}
    </>
  );
}

/** The app's shell. A browser with no script goes on from it to the same address, with `plain`. */
export function answerWithShell(visit: Visit): PageReply {
  const query = new URLSearchParams([...visit.url.searchParams, ['plain', '']]).toString();
  const withoutScript = `<noscript><meta http-equiv="refresh" content="0; url=?${query.replaceAll('&', '&amp;')}"></noscript>`;
  return visit.reply(200, {}, readTemplate('shell').replace('</head>', `${withoutScript}</head>`));
}

/** Says what went wrong. If it may pass, a button sends the same request again, with all that was typed. */
export function answerFailure(visit: Visit, failure: Failure): PageReply {
  const { url, fields, language } = visit;
  const t = textsIn(language);
  const title = t('shell.not_loaded');
  const passing = failure.kind === 'unanswered';
  const html = renderPlainPage(
    visit,
    undefined,
    <Page title={title} heading="own">
      <Hero as="h1" icon={CircleAlert} tone="bad" title={title} text={failureText(t, failure)} />
      {passing && (
        <form method={fields ? 'post' : 'get'} action={url.pathname + url.search}>
          <HiddenFields fields={fields ?? url.searchParams} />
          <Button type="submit" look="main" className="w-full">
            {t('shell.try_again')}
          </Button>
        </form>
      )}
    </Page>,
  );
  return visit.reply(passing ? 503 : (failure.status ?? 404), {}, html);
}
