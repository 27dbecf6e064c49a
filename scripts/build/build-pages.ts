import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type Plugin } from 'vite';
import { inlineCalls } from './inline-calls.ts';
import { bundleInline, type AppFiles } from './inline-scripts.ts';

/** The server renders nothing that the app loads on demand, so that is left out. */
const withoutLazyCode: Plugin = {
  name: 'offertory:without-lazy-code',
  enforce: 'pre',
  resolveId: (id, _importer, { kind }) =>
    kind === 'dynamic-import' ? { id, external: true } : null,
};

/** The app's shell, with blanks for what is rendered and without the tags that load the app. */
function templateOf(shell: string): string {
  return shell
    .replace('<html lang="en"', '<html lang="%%language%%" data-rendered')
    .replace(/<title>.*?<\/title>/u, '%%head%%')
    .replace(/<script type="module".*?<\/script>|<link rel="modulepreload"[^>]*>/gu, '')
    .replace(/<body>.*<\/body>/su, '<body><div id="root">%%app%%</div>%%after%%</body>')
    .replace(/>\s+</gu, '><');
}

/** Builds the renderer that the server loads, with React inside it, and its templates. */
export async function buildPages(appDir: string, outDir: string, files: AppFiles): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [withoutLazyCode, react({ jsxImportSource: 'app-jsx' }), inlineCalls()],
    resolve: { alias: { 'app-jsx': path.resolve('src/lib/jsx') } },
    define: { 'process.env.NODE_ENV': '"production"' },
    ssr: { noExternal: true },
    build: { ssr: 'src/render/answer-page.ts', outDir, target: 'node20' },
  });
  const shell = readFileSync(path.join(appDir, 'index.html'), 'utf8');
  const template = templateOf(shell);
  const senderCode = await bundleInline('send', files);
  const sender = `/assets/send-${createHash('sha256').update(senderCode).digest('hex').slice(0, 8)}.js`;
  writeFileSync(path.join(appDir, sender), senderCode);
  const script = await bundleInline('give', { ...files, sender });
  const templates = {
    shell,
    form: template.replace('</body>', () => `<script>${script}</script></body>`),
    plain: template.replace(/<script>.*?<\/script>/su, ''),
  };
  for (const [name, html] of Object.entries(templates))
    writeFileSync(path.join(outDir, `${name}.html`), html);
}
