import { chromium } from '@playwright/test';

const SWITCH = '--disable-features=';
/** Pages of the address bar, which take a second of processor time to load in each new window. */
const UNSEEN = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];
/** These start processes that no test uses. */
const SPARE = ['SpareRendererForSitePerProcess', 'ProactivelySwapBrowsingInstance'];

/** Chromium heeds only the last such switch, so ours must repeat what Playwright's says. */
export default async function trimChromium({ projects }) {
  const { channel, launchOptions } = projects[0].use;
  const browser = await chromium.launchServer({ ...launchOptions, channel, host: '127.0.0.1' });
  const usual = browser.process().spawnargs.findLast((each) => each.startsWith(SWITCH));
  await browser.close();
  const ours = [...UNSEEN, ...SPARE].join(',');
  process.env.TRIM_CHROMIUM = usual ? `${usual},${ours}` : SWITCH + ours;
}
