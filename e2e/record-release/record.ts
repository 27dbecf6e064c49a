// Not a test: it writes releases/VERSION, which the upgrade tests of every later version open.
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Client } from 'pg';
import { migrationDigests, RELEASES_FOLDER } from '#server/testing/releases.ts';
import { at, expect, field, signIn } from '../support/accounts.ts';
import { giveByApi, keptForOffline } from '../support/church-steps.ts';
import { dumpDevice } from '../support/device-storage.ts';
import { giftRows, openTab, stored } from '../support/member-steps.ts';
import { test } from '../support/own-server.ts';
import { amountField, give, giveButton, openAndCache, sees, tap } from '../support/steps.ts';

const today = new Date().toISOString().slice(0, 10);
const lastYear = new Date(Date.now() - 360 * 86_400_000).toISOString().slice(0, 10);
/** What an admin reads, which must read the same after any upgrade. */
const READINGS = [
  'admin/transactions?limit=10',
  `admin/transactions/report?from=${lastYear}&to=${today}`,
  'admin/settlements?limit=3',
  'admin/churches?limit=3',
];

/** Adds to the demo's history what only people at work leave behind. */
async function useTheServer(site) {
  const [admin, grace, member] = await Promise.all(
    ['admin', 'grace', 'member'].map((name) => site.signIn(`${name}@example.org`)),
  );
  const avatar = new FormData();
  avatar.set('avatar', new Blob([readFileSync('public/icon-192.png')]), 'me.png');
  await member('PUT', 'auth/profile', avatar);
  await member('POST', 'give/cancel', { gift_id: randomUUID() });
  await giveByApi(member, 'GRACE', 2550, { note: 'Ɔsɛe\n"quoted" \u2028 🙏', cover_fee: true });
  await grace('POST', 'church/statement-runs', { from: lastYear, to: today });
  await admin('POST', 'admin/ledger-checks');
  await expect
    .poll(async () => (await admin('GET', 'admin/dashboard/attention')).ledger_check?.broken)
    .toEqual([]);
  return admin;
}

/** Leaves a shared phone with a counter's count, a guest's gift, and a member's gift and pause, all unsent. */
async function useThePhone(page, network) {
  await signIn(page, 'counter@example.org');
  await keptForOffline(page, 'pin_key');
  await tap(page, 'New count');
  await field(page, 'Member number or name').focus();
  network.mode = 'cut';
  for (const typed of ['Yaa Visitor', '20']) {
    await page.keyboard.type(typed);
    await page.keyboard.press('Enter');
  }
  await expect.poll(() => stored(page, 'outbox')).toContain('Yaa Visitor');
  await page.goto('/auth/account');
  await tap(page, 'Sign out');
  await at(page, '/auth/login');

  network.only = 'give/initialize';
  await openAndCache(page);
  await give(page, '11', '0557003011');
  await sees(page, 'Saved on this phone');

  await signIn(page, 'member@example.org', { stay: true });
  await expect.poll(() => stored(page, 'queries')).toMatch(/given_minor/);
  await page.goto('/home');
  await expect(giftRows(page).first()).toBeVisible();
  await openTab(page, 'Give');
  await amountField(page).fill('12');
  await page.getByRole('radio', { name: /2000/ }).check();
  await giveButton(page).click();
  await sees(page, 'Saved on this phone');
  await openTab(page, 'Recurring');
  await page
    .getByRole('main')
    .getByRole('link', { name: /Monthly/ })
    .click();
  await sees(page, 'Next dates');
  network.only = '';
  await tap(page, 'Pause');
  await expect.poll(() => stored(page, 'outbox')).toContain('"action":"pause"');
}

/** What a phone keeps of the app, in English. */
function cachedApp() {
  const worker = readFileSync('dist/app/sw.js', 'utf8');
  const names = [...worker.matchAll(/"url":"([^"]+\.(?:js|css|html))"/g)]
    .map(([, name]) => name)
    .filter((name) => !/\/locale-(?!en-)/.test(name));
  const files = [...names, 'sw.js'].map((name) => [name, readFileSync(`dist/app/${name}`)]);
  return zipSync(Object.fromEntries(files), { level: 9 });
}

test('record this release', async ({ site, page, network }) => {
  const draft = path.join(site.folder, 'release');
  mkdirSync(draft);
  const write = (name, content) => writeFileSync(path.join(draft, name), content);
  const server = await site.start('demo');
  const admin = await useTheServer(site);
  await useThePhone(page, network);
  const device = await dumpDevice(page);
  await page.context().close();

  const readings = {};
  for (const reading of READINGS) readings[reading] = await admin('GET', reading);
  const lastSends = new Map(
    network.sends().map(({ body }) => [JSON.parse(body).lines[0].amount_minor, JSON.parse(body)]),
  );
  const { keys, values } = device.databases.find(({ name }) => name === 'keyval-store').stores[0];
  const release = {
    recorded_at: new Date().toISOString(),
    migrations: migrationDigests(),
    requests: [
      { body: lastSends.get(1100) },
      { body: lastSends.get(1200), bearer: values[keys.indexOf('accessToken')] },
    ],
    readings,
  };
  write('release.json', `${JSON.stringify(release, null, 1)}\n`);
  write('device.json.gz', gzipSync(JSON.stringify(device)));
  write('openapi.json.gz', gzipSync(JSON.stringify(await admin('GET', 'openapi.json'))));
  write('app.zip', cachedApp());
  await server.stop();

  // The phone must still be signed in whenever the tests run.
  const database = new Client(site.settings.DATABASE_URL);
  await database.connect();
  await database.query("update sessions set expires_at = '2100-01-01' where keep_signed_in");
  await database.end();
  await site.run('backup', path.join(draft, 'backup.gz'));

  const folder = path.join(RELEASES_FOLDER, (await site.run('--version')).trim());
  rmSync(folder, { recursive: true, force: true });
  cpSync(draft, folder, { recursive: true });
});
