// Times the preview and the duplicates at two sizes of roll. Then, unless `--growth` is given, imports
// a long roll over HTTP, while others go on giving to the same church and reading its page.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ImportUpload } from '#common/imports/api/imports.ts';
import { makeWorkbook } from '#server/testing/make-workbook.ts';
import { percentile } from './support/percentile.ts';
import { ROLL_TITLES } from './support/roll-titles.ts';
import { startDemo } from './support/start-demo.ts';

const ONLY_GROWTH = process.argv.includes('--growth');
const ROWS = 100_000;
const SIZES = [2000, 20_000];
const TRIES = 5;
const READ_EVERY_MS = 50;
const GIVE_EVERY_MS = 500;
const IDLE_MS = 5000;
/** The sandbox approves for a wallet that ends so. */
const PAYS_AT_ONCE = '1111';
const UPLOADS = 'church/roll-uploads';
const GIVEN = ['Ama', 'Kofi', 'Esi', 'Yaw', 'Abena', 'Kwame', 'Conceição', 'Ɔsɛe'];
const SYLLABLES = ['bo', 'da', 'fi', 'gya', 'ko', 'la', 'me', 'nu', 'pa', 'sɛ'];

function inventedRoll(): string[][] {
  const rows = Array.from({ length: ROWS }, (_, index) => {
    const family = Array.from(String(index >> 2), (digit) => SYLLABLES[Number(digit)]).join('');
    return [
      `M${index}`,
      `${GIVEN[index % GIVEN.length]} A${family}`,
      `024${String(1_000_000 + index)}`,
      `member${index}@example.org`,
      index % 2 === 0 ? 'F' : 'M',
      `${1 + (index % 28)}-${1 + (index % 12)}-${1940 + (index % 70)}`,
      `A${family}`,
      `Class ${index % 20}`,
    ];
  });
  return [ROLL_TITLES, ...rows];
}

function asCsv(rows: string[][]): Blob {
  return new Blob([rows.map((cells) => cells.join()).join('\n')]);
}

async function asWorkbook(rows: string[][]): Promise<Blob> {
  return new Blob([new Uint8Array(await makeWorkbook({ Roll: rows }))]);
}

const roll = inventedRoll();
const { DATABASE_URL } = process.env;
const folder = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
const demo = await startDemo(folder, DATABASE_URL);

async function call<Answer>(address: string, body?: object, token?: string): Promise<Answer> {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`${demo.origin}/api/v2/${address}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : body,
  });
  if (!response.ok) throw new Error(`${address}: ${response.status} ${await response.text()}`);
  return (await response.json()) as Answer;
}

/** Starts a request at each tick, answered or not, so that a stall counts as often as people would meet it. */
function keepAsking(everyMs: number, ask: () => Promise<unknown>): () => Promise<string> {
  const asked: Promise<number>[] = [];
  const failures: unknown[] = [];
  const timer = setInterval(() => {
    const start = performance.now();
    const answered = ask().catch((error: unknown) => failures.push(error));
    asked.push(answered.then(() => performance.now() - start));
  }, everyMs);
  return async () => {
    clearInterval(timer);
    const times = await Promise.all(asked);
    if (failures.length > 0) throw new AggregateError(failures.slice(0, 3), 'Requests failed');
    const [median, p95, longest] = [0.5, 0.95, 1].map((share) => percentile(times, share));
    return `${times.length}, median ${median} ms, p95 ${p95} ms, longest ${longest} ms`;
  };
}

async function signIn(login: string): Promise<string> {
  const sent = { username: `${login}@example.org`, password: 'Offertory#2026' };
  return (await call<{ access_token: string }>('auth/login', sent)).access_token;
}

function preview(file: Blob, token: string): Promise<ImportUpload> {
  const form = new FormData();
  form.append('file', file, 'roll');
  return call(UPLOADS, form, token);
}

async function importFile(file: Blob, token: string): Promise<ImportUpload['counts']> {
  const { _id } = await preview(file, token);
  let upload = await call<ImportUpload>(`${UPLOADS}/${_id}/import`, {}, token);
  while (upload.status === 'checking' || upload.status === 'saving') {
    await sleep(500);
    upload = await call(`${UPLOADS}/${_id}`, undefined, token);
  }
  if (upload.status !== 'completed') throw new Error(`The import ended as ${upload.status}`);
  return upload.counts;
}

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
  const token = await signIn('bethel');
  const times = new Map<string, number[]>();
  for (const size of SIZES) {
    // One in fifty is written down twice.
    const rows = roll
      .slice(1, size + 1)
      .map((cells, at) =>
        at % 50 === 49 ? [cells[0] ?? '', ...(roll[at]?.slice(1) ?? [])] : cells,
      );
    const changed = rows.map((cells) => cells.with(3, `new.${cells[3]}`));
    await importFile(asCsv([ROLL_TITLES, ...rows]), token);
    const works = {
      'Preview, with every member changed': () => preview(asCsv([ROLL_TITLES, ...changed]), token),
      'Preview, with every row in doubt': () =>
        preview(asCsv([ROLL_TITLES, ...changed].map((cells) => cells.slice(1))), token),
      Duplicates: () => call('church/roll/duplicates', undefined, token),
    };
    for (const [title, work] of Object.entries(works))
      times.set(title, [...(times.get(title) ?? []), await medianMs(work)]);
  }
  console.log(`Rolls of ${SIZES.join(' and ')}, median of ${TRIES}`);
  for (const [title, [small = 0, large = 0]] of times)
    console.log(`  ${title}: ${small} and ${large} ms, ${(large / small).toFixed(1)} times`);
}

async function measureLongRoll(): Promise<void> {
  const [csv, xlsx] = [asCsv(roll), await asWorkbook(roll)];
  const token = await signIn('grace');
  const read = (): Promise<{ _id: string; offering_types: { _id: string }[] }> =>
    call('church/verify/GRACE');
  const church = await read();
  let givers = 0;
  const give = (): Promise<unknown> =>
    call('give/initialize', {
      gift_id: randomUUID(),
      church_id: church._id,
      currency: 'GHS',
      lines: [{ offering_type_id: church.offering_types[0]?._id, amount_minor: 1000 }],
      method: { kind: 'mobile_money', phone: `055${100 + ((givers += 1) % 900)}${PAYS_AT_ONCE}` },
      giver: { member_number: '101' },
      giver_present: true,
    });

  async function measure(title: string, work: () => Promise<unknown>): Promise<void> {
    const [reads, gifts] = [keepAsking(READ_EVERY_MS, read), keepAsking(GIVE_EVERY_MS, give)];
    const start = performance.now();
    const result = await work();
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const [readTimes, giftTimes] = await Promise.all([reads(), gifts()]);
    console.log(`  ${title}: ${seconds} s ${JSON.stringify(result) ?? ''}`);
    console.log(`    Reads: ${readTimes}\n    Gifts: ${giftTimes}`);
  }

  console.log(`A roll of ${ROWS}`);
  await measure('No import', () => sleep(IDLE_MS));
  await measure('From CSV, with its preview', () => importFile(csv, token));
  await measure('Again from xlsx', () => importFile(xlsx, token));
}

try {
  console.log(
    `On ${DATABASE_URL ? 'PostgreSQL' : 'the embedded database'}, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  await measureGrowth();
  if (!ONLY_GROWTH) await measureLongRoll();
  console.log(`  Load average: ${loadavg()[0]}`);
} finally {
  await demo.stop();
  rmSync(folder, { recursive: true });
}
