import { createInstance } from 'i18next';
import { expect, onTestFinished, test, vi } from 'vitest';
import errors from '#locales/en/platform/errors.json' with { type: 'json' };
import { exchange } from '#src/offline/exchange.ts';
import { failureText } from './failure-text.ts';

test("an unexpected error is shown with the request's id, and an ordinary one is not", async () => {
  const t = await createInstance().init({
    lng: 'en',
    resources: { en: { translation: { errors } } },
  });
  onTestFinished(() => vi.unstubAllGlobals());
  async function shownFor(status, code) {
    const headers = { 'offertory-api': '2', 'x-request-id': '5d3c1f0e-7a42' };
    vi.stubGlobal('fetch', async () => Response.json({ code }, { status, headers }));
    return failureText(t, await exchange({ call: { method: 'GET', path: 'regions' } }));
  }
  expect(await shownFor(500, 'internal_error')).toBe(
    `${errors.internal_error} If you ask for help, quote 5d3c1f0e-7a42.`,
  );
  expect(await shownFor(503, 'unavailable')).toBe(errors.unavailable);
  expect(await shownFor(404, 'not_found')).toBe(errors.not_found);
});
