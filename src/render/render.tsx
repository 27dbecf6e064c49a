import { readFileSync } from 'node:fs';
import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { renderToStaticMarkup, renderToString } from 'react-dom/server';
import { legacy_createStore as createStore, type Store, type UnknownAction } from 'redux';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { addTexts, i18n } from '#src/lib/i18n.ts';
import { reducer } from '#src/lib/store.ts';

const TEXTS = import.meta.glob<Record<string, unknown>>('../lib/locales/locale-??.ts', {
  eager: true,
  import: 'default',
});
for (const language of LANGUAGES) addTexts(language, TEXTS[`../lib/locales/locale-${language}.ts`]);

const templates = new Map<string, string>();

/** The build writes these beside the renderer. */
export function readTemplate(name: 'form' | 'plain' | 'shell'): string {
  if (!templates.has(name))
    templates.set(name, readFileSync(new URL(`${name}.html`, import.meta.url), 'utf8'));
  return templates.get(name) ?? '';
}

export function textsIn(language: Language): TFunction {
  return i18n.getFixedT(language);
}

/** It has no middleware, so nothing is fetched and no timer is left behind. */
export function storeWith(seed: UnknownAction): Store {
  return createStore(reducer, reducer(undefined, seed));
}

/** Rendering is synchronous, so one request's language cannot reach another's page. */
export function render(language: Language, element: ReactElement): string {
  void i18n.changeLanguage(language);
  return renderToString(element);
}

export interface DocumentParts {
  language: Language;
  /** From `render`. */
  app: string;
  head?: ReactElement;
  after?: ReactElement;
}

/** React puts the title and links of a partial page before it. */
const HOISTED = /^(?:<title>.*?<\/title>|<link [^>]*>)*/u;

export function withoutHoisted(app: string): string {
  return app.replace(HOISTED, '');
}

export function fillTemplate(
  template: string,
  { language, app, head, after }: DocumentParts,
): string {
  const parts: Record<string, string> = {
    language,
    head: (HOISTED.exec(app)?.[0] ?? '') + renderToStaticMarkup(head),
    // With no script, nothing else would lead to the field that is wrong.
    app: withoutHoisted(app).replace(' aria-invalid="true"', '$& autofocus'),
    after: renderToStaticMarkup(after),
  };
  return template.replace(/%%(\w+)%%/gu, (_blank, name: string) => parts[name] ?? '');
}
