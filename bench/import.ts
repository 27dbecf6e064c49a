// Times an import's preview and the duplicates at two sizes of roll.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { SignedIn } from '#common/identity/api/user.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { call } from './support/http.ts';
import { asCsv, inventedRoll, rollImporter } from './support/import-roll.ts';
import { percentile } from './support/percentile.ts';
import { ROLL_TITLES } from './support/roll-titles.ts';
import { startDemo } from './support/start-demo.ts';
import { machine } from './support/verdict.ts';

const SIZES = [2000, 20_000];
const TRIES = 5;

const roll = inventedRoll(Math.max(...SIZES));
const { DATABASE_URL } = process.env;
const folder = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
const demo = await startDemo(folder, DATABASE_URL);

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < TRIES) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

async function measureGrowth(): Promise<void> {
  const api = demo.origin + API_BASE;
  const login = JSON.stringify({ username: 'bethel@example.org', password: 'Offertory#2026' });
  const { access_token: token } = await call<SignedIn>(`${api}/auth/login`, {}, login);
  const headers = { authorization: `Bearer ${token}` };
  const importer = rollImporter(api, headers);
  const times = new Map<string, number[]>();
  for (const size of SIZES) {
    // One in fifty is written down twice.
    const rows = roll
      .slice(1, size + 1)
      .map((cells, at) =>
        at % 50 === 49 ? [cells[0] ?? '', ...(roll[at]?.slice(1) ?? [])] : cells,
      );
    const changed = rows.map((cells) => cells.with(3, `new.${cells[3]}`));
    await importer.importFile(asCsv([ROLL_TITLES, ...rows]));
    const works = {
      'Preview, with every member changed': () =>
        importer.preview(asCsv([ROLL_TITLES, ...changed])),
      'Preview, with every row in doubt': () =>
        importer.preview(asCsv([ROLL_TITLES, ...changed].map((cells) => cells.slice(1)))),
      Duplicates: () => call(`${api}/church/roll/duplicates`, headers),
    };
    for (const [title, work] of Object.entries(works))
      times.set(title, [...(times.get(title) ?? []), await medianMs(work)]);
  }
  console.log(`Rolls of ${SIZES.join(' and ')}, median of ${TRIES}`);
  for (const [title, [small = 0, large = 0]] of times)
    console.log(`  ${title}: ${small} and ${large} ms, ${(large / small).toFixed(1)} times`);
}

try {
  console.log(`On ${DATABASE_URL ? 'PostgreSQL' : 'the embedded database'}, on ${machine()}`);
  await measureGrowth();
} finally {
  await demo.stop();
  rmSync(folder, { recursive: true });
}
