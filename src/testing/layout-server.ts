import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import { findFaults } from '../../e2e/support/expect-accessible.ts';
import { findChromium, findHeadlessShell } from '../../scripts/setup/programs.ts';

/** A page of the built app, with all its styles and none of its code. */
async function openStyledPage(origin) {
  const browser = await chromium.launch({ executablePath: findHeadlessShell() ?? findChromium() });
  const page = await browser.newPage({ bypassCSP: true, locale: 'en-GB', reducedMotion: 'reduce' });
  await page.route(/\.js$/u, (route) => route.abort());
  await page.goto(`${origin}/auth/login`);
  const more = readdirSync('dist/app/assets').find((name) => /^more-.*\.css$/u.test(name));
  await page.addStyleTag({ url: `/assets/${more}` });
  return page;
}

/** Runs in the page. Markup does not say what is typed or chosen, or that a dialog is modal. */
function show({ title, lang, html, fields }) {
  Object.assign(document, { title }).documentElement.lang = lang;
  document.body.innerHTML = html;
  for (const [at, field] of document.querySelectorAll('input, select, textarea').entries())
    if (field.type !== 'file') Object.assign(field, fields[at]);
  for (const dialog of document.querySelectorAll('dialog[open]')) {
    dialog.removeAttribute('open');
    dialog.showModal();
  }
}

/**
 * Lays out the screens that component tests post to it, and answers with their faults. One page of
 * Chromium does them all, so that axe is loaded and warmed once.
 */
export async function startLayoutServer(demoOrigin) {
  let opening;
  async function check(request) {
    const { viewport, ...screen } = await json(request);
    const page = await (opening ??= openStyledPage(demoOrigin));
    await page.setViewportSize(viewport);
    await page.evaluate(show, screen);
    return findFaults(page);
  }
  const server = http.createServer((request, response) => {
    void check(request)
      .catch((error) => [String(error)])
      .then((faults) => response.end(JSON.stringify(faults)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    async close() {
      server.close();
      await (await opening)?.context().browser().close();
    },
  };
}
