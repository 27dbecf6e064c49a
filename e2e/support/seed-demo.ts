import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '#server/testing/free-port.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';

/** Starts the demo from nothing, once, and leaves its folder for each worker to copy. */
export default async function seedDemo() {
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-seeded-'));
  const demo = runOffertory(['demo'], folder, { PORT: await freePort() });
  await demo.ready();
  expect(await demo.stop()).toMatchObject({ code: 0 });
  process.env.SEEDED_DEMO = folder;
  return () => rmSync(folder, { recursive: true });
}
