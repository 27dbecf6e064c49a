import { Save } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { StaticRouter } from 'react-router-dom';
import { givingPath } from '#common/churches/churches.ts';
import type { Language } from '#common/platform/languages.ts';
import { App } from '#src/app/app.tsx';
import { seedQueries } from '#src/app/seed-queries.ts';
import { Hero } from '#src/components/hero.tsx';
import { FORM_PAGE_ID, type FormPage } from '#src/features/giving/give/form-page.ts';
import { i18n } from '#src/lib/i18n.ts';
import { fillTemplate, readTemplate, render, storeWith, textsIn } from './render.tsx';

/** What the inline script may say: these texts, and all that are under these keys. */
const INLINE_TEXTS = [
  'give.title',
  'give.submit',
  'give.method',
  'give.problem',
  'give.anonymous',
  'give.details_hint',
  'give.months_hint',
  'give.cover_fee_hint',
  'give.cover_fee_amount',
  'give.same.title',
  'give.same.text',
  'gift.amount_to',
  'gift.stage.saved',
  'gift.not_sent',
  'gift.not_saved',
];

export function inlineTexts(language: Language): FormPage['texts'] {
  const entriesOf = (key: string): [string, string][] => {
    const found: unknown = i18n.getResource(language, 'translation', key);
    return typeof found === 'string'
      ? [[key, found]]
      : Object.keys(found as object).flatMap((name) => entriesOf(`${key}.${name}`));
  };
  return Object.fromEntries(INLINE_TEXTS.flatMap(entriesOf));
}

/** What WhatsApp and others show for a link to the form. */
function linkPreview({ church, installation, language }: FormPage, url: URL): ReactElement {
  const t = textsIn(language);
  const properties = {
    title: t('give.to_church', { church: church.name }),
    description: t('shell.first_paint.text'),
    site_name: installation.name,
    type: 'website',
    url: new URL(givingPath(church.code, url.searchParams.get('type') ?? undefined), url).href,
    image: new URL(church.logo_url?.replace('thumb', 'large') ?? '/icon-512.png', url).href,
  };
  return (
    <>
      {Object.entries(properties).map(([name, content]) => (
        <meta key={name} property={`og:${name}`} content={content} />
      ))}
    </>
  );
}

/** The page's data, and the place where the inline script tells how a tapped gift stands. */
function forInlineScript(page: FormPage): ReactElement {
  const json = JSON.stringify(page).replaceAll('<', '\\u003c');
  return (
    <>
      <main id="inline-status" hidden aria-live="polite" className="mx-auto max-w-lg p-4">
        <Hero as="h1" icon={Save} tone="waiting" title="" text="" />
        <output className="mt-4 block text-center text-lg font-semibold tabular-nums" />
      </main>
      <script
        id={FORM_PAGE_ID}
        type="application/json"
        dangerouslySetInnerHTML={{ __html: json }}
      />
    </>
  );
}

/** The app itself, at the give form. One that was posted comes back without scripts, as it went. */
export function renderForm(page: FormPage, url: URL): string {
  const { language, church, posted } = page;
  const Router = ({ children }: { children: ReactNode }): ReactElement => (
    <StaticRouter location={givingPath(church.code)}>{children}</StaticRouter>
  );
  const store = storeWith(seedQueries(page, Date.now()));
  const app = render(language, <App page={page} store={store} Router={Router} />);
  return posted
    ? fillTemplate(readTemplate('plain'), { language, app })
    : fillTemplate(readTemplate('form'), {
        language,
        app,
        head: linkPreview(page, url),
        after: forInlineScript(page),
      });
}
