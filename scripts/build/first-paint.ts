import { readFileSync } from 'node:fs';
import type { Plugin, Rolldown } from 'vite';
import { API_BASE } from '#common/platform/api/wire.ts';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { bootScript } from './boot-script.ts';

function inEveryLanguage(key: string): string {
  const [area, ...path] = key.split('.');
  return LANGUAGES.map((language) => {
    const file: unknown = JSON.parse(
      readFileSync(`locales/${language}/platform/${area}.json`, 'utf8'),
    );
    const text = path.reduce((node, name) => (node as Record<string, unknown>)[name], file);
    if (typeof text !== 'string') throw new Error(`index.html needs ${key} in ${language}`);
    return `<span lang="${language}">${text}</span>`;
  }).join('');
}

function languageFile(bundle: Rolldown.OutputBundle | undefined, language: Language): string {
  const chunk = Object.values(bundle ?? {}).find(({ name }) => name === `locale-${language}`);
  return `/${chunk?.fileName ?? `src/lib/locales/locale-${language}.ts`}`;
}

/** A linked stylesheet would hold the first paint back by a round trip. */
function inlineStyles(html: string, bundle: Rolldown.OutputBundle | undefined): string {
  return html.replace(
    /<link rel="stylesheet"[^>]*href="\/([^"]+)"[^>]*>/gu,
    (tag, file: string) => {
      const asset = bundle?.[file];
      if (!bundle || asset?.type !== 'asset') return tag;
      Reflect.deleteProperty(bundle, file);
      return `<style>${Buffer.from(asset.source).toString().trim()}</style>`;
    },
  );
}

/** Makes index.html paint by itself: its styles, its words, the skin and the language. */
export function firstPaint(): Plugin {
  return {
    name: 'offertory:first-paint',
    transformIndexHtml: {
      order: 'post',
      handler(html, { bundle }) {
        const files = Object.fromEntries(
          LANGUAGES.map((each) => [each, languageFile(bundle, each)]),
        );
        const script = `<script>(${String(bootScript)})(${JSON.stringify(files)},"${API_BASE}")</script>`;
        const filled = html
          .replace(/<!--.*?-->/gsu, '')
          .replace(/\{\{([\w.]+)\}\}/gu, (_blank, key: string) => inEveryLanguage(key))
          .replace('</head>', () => `${script}</head>`);
        return inlineStyles(filled, bundle);
      },
    },
  };
}
