import { chromium } from '@playwright/test';

/** Pages of the address bar, which take a second of processor time to load in each new window. */
const UNSEEN = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];
/** These start processes that no test uses. */
const SPARE = ['SpareRendererForSitePerProcess', 'ProactivelySwapBrowsingInstance'];
const OURS = {
  '--disable-features=': [...UNSEEN, ...SPARE],
  '--enable-features=': ['NetworkServiceInProcess2'],
};

/** Chromium heeds only the last of each such switch, so ours must repeat what Playwright's say. */
export default async function trimChromium({ projects }) {
  const { channel, launchOptions } = projects[0].use;
  const browser = await chromium.launchServer({ ...launchOptions, channel, host: '127.0.0.1' });
  const { spawnargs } = browser.process();
  await browser.close();
  const switches = Object.entries(OURS).map(([name, features]) => {
    const usual = spawnargs.findLast((each) => each.startsWith(name));
    return (usual ? `${usual},` : name) + features.join(',');
  });
  process.env.TRIM_CHROMIUM = switches.join(' ');
}
