import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { act } from '#sandbox/actions.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { expect } from './support/accounts.ts';
import { loadDevice } from './support/device-storage.ts';
import { giftRows, stored } from './support/member-steps.ts';
import { test } from './support/own-server.ts';
import { give, openAndCache, sees, tap } from './support/steps.ts';

const MARK = '<meta name="recorded">';

/** The page is marked, since the latest release's app may be the very one that the server has. */
function unpackApp(release, folder) {
  for (const [name, content] of Object.entries(unzipSync(readFileSync(release.file('app.zip'))))) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    const text = Buffer.from(content).toString();
    writeFileSync(file, name === 'index.html' ? text.replace('<head>', `<head>${MARK}`) : text);
  }
  return folder;
}

test.use({ serviceWorkers: 'allow' });

for (const release of recordedReleases()) {
  test(`after an upgrade from ${release.version}, its cached app sends its gift, and what its phone kept opens whole`, async ({
    site,
    network,
    page,
    browser,
    baseURL,
  }) => {
    /** By now, the demo's recurring offerings may have fallen due, and be at the gateway too. */
    async function approveTheOneCharge(screen, amount) {
      await sees(screen, 'Approve on your phone');
      const charges = () => site.world.transactions.filter((each) => each.amount === amount);
      await act(site.world, charges()[0].reference, 'approve');
      await sees(screen, 'Received');
      expect(charges()).toHaveLength(1);
    }
    await site.run('restore', release.backup);
    await site.start('demo');

    await test.step('the old app, against the new server', async () => {
      const old = await browser.newPage({ baseURL });
      network.release = unpackApp(release, path.join(site.folder, 'app'));
      await old.goto('/index.html');
      await openAndCache(old, { keepsForm: false });
      network.mode = 'cut';
      await give(old, '31', '0557003031');
      await sees(old, 'Saved on this phone');
      network.reset();
      await old.reload();
      await expect(old.locator('meta[name=recorded]')).toHaveCount(1);
      const payNow = old.getByRole('button', { name: 'Pay now' });
      await expect(payNow.or(old.getByRole('heading', { name: 'Approve on' }))).toBeVisible();
      // Only a machine so slow that the tap is a minute old asks again.
      if (await payNow.isVisible()) await payNow.click();
      await approveTheOneCharge(old, 3100);
      await old.close();
    });

    await test.step("the new app, on the old app's storage", async () => {
      const device = release.read('device.json.gz');
      const { stores } = device.databases.find(({ name }) => name === 'offertory');
      const kept = stores.find(({ name }) => name === 'outbox').values;
      await loadDevice(page, device);
      network.reset();
      Object.assign(network, { mode: 'cut', only: '/api/' });
      await page.goto('/home');
      await expect(
        giftRows(page)
          .filter({ hasText: /25\.50|26\.01/ })
          .first(),
      ).toBeVisible();
      const unfinished = (name) => page.getByRole('link', { name });
      for (const name of [/11\.00.*Saved/, /12\.00.*Saved/])
        await expect(unfinished(name)).toBeVisible();
      expect(JSON.parse(await stored(page, 'outbox'))).toHaveLength(kept.length);

      network.mode = 'pass';
      await page.reload();
      await expect(unfinished(/11\.00.*Waiting for you/)).toBeVisible();
      await unfinished(/12\.00.*Waiting for you/).click();
      await tap(page, 'Pay now');
      await approveTheOneCharge(page, 1200);

      const member = await site.signIn('member@example.org');
      const { planId } = kept.find(({ kind }) => kind === 'plan');
      expect((await member('GET', `member/recurring-offerings/${planId}`)).status).toBe('paused');
      // The count waits, as it was, for its counter to sign in again.
      const { sheet } = kept.find(({ kind }) => kind === 'count');
      expect(JSON.parse(await stored(page, 'outbox'))).toContainEqual(
        expect.objectContaining({ sheet, wish: 'save' }),
      );
    });
  });
}
