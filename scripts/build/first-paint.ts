import { readFileSync } from 'node:fs';
import type { Plugin, Rolldown } from 'vite';
import { LANGUAGES } from '#common/platform/languages.ts';
import { bundleInline, type AppFiles } from './inline-scripts.ts';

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

/** In development there is no bundle, and the source is served. */
export function appFilesOf(output: (Rolldown.OutputChunk | Rolldown.OutputAsset)[]): AppFiles {
  const chunks = output.filter((file) => file.type === 'chunk');
  const entry = chunks.find(({ isEntry }) => isEntry);
  const languages = LANGUAGES.map((language) => {
    const chunk = chunks.find(({ name }) => name === `locale-${language}`);
    return [language, `/${chunk?.fileName ?? `src/lib/locales/locale-${language}.ts`}`] as const;
  });
  return {
    entry: `/${entry?.fileName ?? 'src/main.tsx'}`,
    imports: entry?.imports.map((file) => `/${file}`) ?? [],
    styles: `/${output.find(({ fileName }) => /more-.*\.css$/u.test(fileName))?.fileName ?? 'src/more.css'}`,
    languages: Object.fromEntries(languages),
  };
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
      async handler(html, { bundle }) {
        const script = await bundleInline('boot', appFilesOf(Object.values(bundle ?? {})));
        const filled = html
          .replace(/<!--.*?-->/gsu, '')
          .replace(/\{\{([\w.]+)\}\}/gu, (_blank, key: string) => inEveryLanguage(key))
          .replace('</head>', () => `<script>${script}</script></head>`);
        return inlineStyles(filled, bundle);
      },
    },
  };
}
