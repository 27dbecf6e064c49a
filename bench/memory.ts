// Sends the heaviest work that the limits allow to a server with a small heap. It reads /proc, so it needs Linux.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import sharp from 'sharp';
import { MAX_IMPORT_ROWS } from '#common/imports/imports.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { exportRows } from '#server/platform/lists/export-list.ts';
import { ROLL_TITLES } from './support/roll-titles.ts';
import { startBenchPostgres } from './support/start-bench-postgres.ts';
import { startDemo } from './support/start-demo.ts';

const HEAP_MB = 512;
const UPLOADS = 'church/roll-uploads';

interface Answer {
  outcome: string;
  body: { _id?: string; status?: string; access_token?: string };
}

const { only = '' } = parseArgs({ options: { only: { type: 'string' } } }).values;
const folder = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
const demo = await startDemo(folder, `${startBenchPostgres().url}/postgres`, [
  `--max-old-space-size=${HEAP_MB}`,
]);

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

async function call(
  method: string,
  address: string,
  token = '',
  body?: FormData | string,
): Promise<Answer> {
  const response = await fetch(`${demo.origin}/api/v2/${address}`, {
    method,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(typeof body === 'string' && { 'content-type': 'application/json' }),
    },
    body,
  });
  const text = await response.text();
  const read = text.startsWith('{') ? (JSON.parse(text) as Answer['body'] & { code?: string }) : {};
  return { outcome: response.ok ? (read.status ?? 'ok') : String(read.code), body: read };
}

function signIn(username: string): Promise<Answer> {
  return call('POST', 'auth/login', '', JSON.stringify({ username, password: DEMO_PASSWORD }));
}

function formWith(field: string, content: string | Buffer): FormData {
  const form = new FormData();
  form.append(field, new Blob([Buffer.from(content)]), 'file');
  return form;
}

function memberRow(index: number): string[] {
  const family = Array.from(String(index >> 2), (digit) => 'bdfgklmnps'[Number(digit)]).join('a');
  const born = `${1 + (index % 28)}-${1 + (index % 12)}-${1940 + (index % 70)}`;
  const name = `${['Ama', 'Kofi', 'Esi', 'Ɔsɛe'][index % 4]} O${family}`;
  return [
    `M${index}`,
    name,
    `024${1_000_000 + index}`,
    `m${index}@example.org`,
    'F',
    born,
    `O${family}`,
    `Class ${index % 20}`,
  ];
}

function sheetOf(format: 'csv' | 'xlsx', titles: string[], rows: string[][]): Promise<Buffer> {
  const columns = titles.map((title, at) => ({
    title,
    width: 9,
    cell: (row: string[]) => row[at],
  }));
  const batches = times(Math.ceil(rows.length / 500), (at) => rows.slice(at * 500, at * 500 + 500));
  return buffer(
    exportRows({ name: 'roll', format, columns }, batches, rows.length)
      .content as AsyncIterable<Uint8Array>,
  );
}

async function measure(
  title: string,
  prepare: () => Promise<() => Promise<Answer>[]> | (() => Promise<Answer>[]),
): Promise<void> {
  if (!title.includes(only)) return;
  const send = await prepare();
  writeFileSync(`/proc/${demo.pid}/clear_refs`, '5');
  const start = performance.now();
  let longestMs = 0;
  const probing = setInterval(() => {
    const asked = performance.now();
    void fetch(`${demo.origin}/livez`).then(
      () => (longestMs = Math.max(longestMs, performance.now() - asked)),
      () => undefined,
    );
  }, 100);
  const answers = await Promise.all(send()).finally(() => clearInterval(probing));
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const peakKb = Number(
    /VmHWM:\s+(\d+)/u.exec(readFileSync(`/proc/${demo.pid}/status`, 'utf8'))?.[1],
  );
  const outcomes = [...groupBy(answers, ({ outcome }) => outcome)].map(
    ([outcome, all]) => `${all.length} ${outcome}`,
  );
  console.log(
    `  ${title}: ${outcomes.join(', ')}; ${seconds} s, peak ${Math.round(peakKb / 1024)} MB, /livez within ${Math.round(longestMs)} ms`,
  );
}

try {
  const staff = (await signIn('grace@example.org')).body.access_token;
  const member = (await signIn('member@example.org')).body.access_token;
  const upload = (content: string | Buffer): Promise<Answer> =>
    call('POST', UPLOADS, staff, formWith('file', content));
  const uploading = (count: number, content: string | Buffer) => (): Promise<Answer>[] =>
    times(count, () => upload(content));
  async function importFile(content: Buffer): Promise<Answer> {
    const { _id } = (await upload(content)).body;
    let answer = await call('POST', `${UPLOADS}/${_id}/import`, staff);
    while (['checking', 'saving'].includes(answer.outcome)) {
      await sleep(500);
      answer = await call('GET', `${UPLOADS}/${_id}`, staff);
    }
    return answer;
  }
  const longRoll = (format: 'csv' | 'xlsx', count = MAX_IMPORT_ROWS): Promise<Buffer> =>
    sheetOf(format, ROLL_TITLES, times(count, memberRow));
  const gets = (count: number, address: string, token?: string) => (): Promise<Answer>[] =>
    times(count, () => call('GET', address, token));

  console.log(
    `A heap of ${HEAP_MB} MB, on ${cpus().length} cores of ${cpus()[0]?.model}. Peaks are of the whole process.`,
  );
  await measure('One sign-in', () => () => [signIn('member@example.org')]);
  await measure('Eight JPEGs of 49 megapixels', async () => {
    const photo = await sharp({
      create: { width: 7000, height: 7000, channels: 3, background: '#0f6b57' },
    })
      .jpeg({ progressive: true, chromaSubsampling: '4:4:4' })
      .toBuffer();
    return () => times(8, () => call('PUT', 'auth/profile', member, formWith('avatar', photo)));
  });
  await measure('100 PDFs', () =>
    gets(100, `member/statement?year=${new Date().getFullYear() - 1}`, member),
  );
  await measure('A title of 200,000 brackets', () =>
    uploading(1, `Name,${'('.repeat(200_000)}\nAma,1`),
  );
  await measure('A cell of 10 MB', () => uploading(1, `Name\n${'a '.repeat(5_000_000)}`));
  await measure('A line of 20 million commas', () =>
    uploading(1, `Name\nAma${','.repeat(20_000_000)}`),
  );
  await measure('Six million small cells', () =>
    uploading(1, `${ROLL_TITLES.join()}\n${`${'ab,'.repeat(31)}ab\n`.repeat(MAX_IMPORT_ROWS)}`),
  );
  await measure('200,000 rows with every cell wrong', () =>
    uploading(1, `${ROLL_TITLES.join()}\n${`${'?ɛ?x,'.repeat(13)}?x\n`.repeat(MAX_IMPORT_ROWS)}`),
  );
  await measure('Six files of 200,000 rows', async () => uploading(6, await longRoll('csv')));
  await measure('200,000 rows imported from CSV', async () => {
    const content = await longRoll('csv');
    return () => [importFile(content)];
  });
  await measure('All of those imported again from xlsx', async () =>
    uploading(1, await longRoll('xlsx')),
  );
  await measure('100,000 of those imported again from xlsx', async () => {
    const content = await longRoll('xlsx', 100_000);
    return () => [importFile(content)];
  });
  await measure('Four exports of that roll as xlsx', () =>
    gets(4, 'church/roll/export/all?format=xlsx', staff),
  );
  console.log(`  Load average: ${loadavg()[0]}`);
} finally {
  await demo.stop();
  rmSync(folder, { recursive: true });
}
