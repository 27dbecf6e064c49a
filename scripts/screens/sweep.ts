import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser, Page } from '@playwright/test';
import { isLanguage, LANGUAGES, type Language } from '#common/platform/languages.ts';
import {
  DESK,
  goWithinApp,
  newPage,
  PHONE,
  settled,
  signIn,
  withBrowser,
  withDemo,
} from './demo-browser.ts';
import { openDialogs } from './open-dialogs.ts';
import { readScreen } from './read-screen.ts';
import { wordChecker } from './wrong-words.ts';

// Follows every link and opens each screen's dialogs, as each kind of user, in each language, on a phone
// and at a desk. It reports text that does not fit, raw keys, English left in another language, and errors in the page.

/** Where each user starts, beside their landing page: screens that no link leads to. */
const STARTS: Record<string, string[]> = {
  guest: ['/give?church=GRACE', '/auth/login', '/no-such-page'],
  member: ['/auth/account'],
  grace: ['/church/more'],
  district: [],
  admin: ['/admin/more'],
};
/** Screens of which one stands for all: those that differ only by an id, a month or a name. */
const VARYING =
  /[\da-f-]{36}|\d{4}-\d\d|(?<=(?:templates|roles|policies|tickets|give)\/)(?!find|new)[^/]+/gu;

const { values: asked } = parseArgs({
  options: {
    user: { type: 'string', multiple: true, default: Object.keys(STARTS) },
    language: { type: 'string', multiple: true, default: [...LANGUAGES] },
    skin: { type: 'string', default: 'light' },
    /** A folder for a picture and the words of each screen. */
    keep: { type: 'string' },
  },
});
const found = new Map<string, string[]>();
let screens = 0;

/** What is meant: a template's blanks, a file's name, a matrix wider than any desk, and the English of the log and the API. */
const MEANT: [screen: RegExp, fault: RegExp][] = [
  [/messages\/templates/u, /\{\{/u],
  [/permissions\/schema/u, /a table scrolls/u],
  [/roll\/import/u, /roll\.csv/u],
  [/admin\/logs|api-keys\/docs/u, /is English$/u],
];

function report(fault: string, where: string): void {
  if (MEANT.some(([screen, kind]) => screen.test(where) && kind.test(fault))) return;
  found.set(fault, [...(found.get(fault) ?? []), where]);
}

/** Reads the screen at both widths, and gives its links. */
async function inspect(
  page: Page,
  name: string,
  check: (text: string) => string[],
): Promise<string[]> {
  const links: string[] = [];
  const sizes = page.viewportSize()?.width === PHONE.width ? [PHONE, DESK] : [DESK, PHONE];
  for (const size of sizes) {
    await page.setViewportSize(size);
    await settled(page);
    const screen = await page.evaluate(readScreen);
    const where = `${name} ${size.width}`;
    for (const fault of [...screen.faults, ...screen.texts.flatMap(check)]) report(fault, where);
    links.push(...screen.links);
    if (asked.keep === undefined) continue;
    const file = path.join(asked.keep, where.replace(/\W+/gu, '-'));
    const clip = { x: 0, y: 0, width: size.width, height: 1500 };
    await page.screenshot({ path: `${file}.png`, fullPage: !screen.isDialog, clip });
    writeFileSync(`${file}.txt`, screen.texts.join('\n'));
  }
  screens += 1;
  return links;
}

async function walk(
  browser: Browser,
  baseURL: string,
  user: string,
  language: Language,
): Promise<void> {
  const context = await browser.newContext({
    baseURL,
    locale: language,
    viewport: PHONE,
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  const page = await newPage(context);
  await page.addInitScript(
    (skin) => localStorage.setItem('offertory.skin', `"${skin}"`),
    asked.skin,
  );
  page.on('pageerror', ({ message }) => report(message, `${language} ${user} ${page.url()}`));
  page.on('response', (reply) => {
    if (reply.status() >= 500)
      report(`${reply.status()} from ${reply.url()}`, `${language} ${user}`);
  });
  await (user === 'guest' ? page.goto('/') : signIn(page, user));
  const check = wordChecker(language);
  const seen = new Set<string>();
  const addresses = [new URL(page.url()).pathname, ...(STARTS[user] ?? [])];
  for (const address of addresses) {
    const kind = new URL(address, baseURL).pathname.replace(VARYING, 'id');
    if (seen.has(kind) || /^\/(?:api|sandbox)\b/u.test(kind)) continue;
    seen.add(kind);
    await goWithinApp(page, address);
    const name = `${language} ${user} ${kind}`;
    addresses.push(...(await inspect(page, name, check)));
    await openDialogs(page, language, (number) => inspect(page, `${name} dialog ${number}`, check));
  }
  console.log(`${language} ${user}: ${seen.size} screens`);
  await context.close();
}

if (asked.keep !== undefined) mkdirSync(asked.keep, { recursive: true });
await withDemo((origin) =>
  withBrowser(async (browser) => {
    for (const language of asked.language.filter(isLanguage)) {
      for (const user of asked.user) await walk(browser, origin, user, language);
    }
  }),
);
for (const [fault, places] of found) {
  const more = places.length > 4 ? `, and ${places.length - 4} more` : '';
  console.log(`${fault}\n  ${places.slice(0, 4).join(', ')}${more}`);
}
console.log(`${found.size} findings on ${screens} screens and dialogs, each at two widths`);
if (found.size > 0) process.exitCode = 1;
