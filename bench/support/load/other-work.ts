import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ImportUpload } from '#common/imports/api/imports.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { makeWorkbook } from '#server/testing/make-workbook.ts';
import { PASSWORD } from '../../national/generate.ts';
import { asCsv, inventedRoll, rollImporter } from '../import-roll.ts';
import { spreadOf } from '../percentile.ts';
import type { Served } from '../serve.ts';
import { Client } from './client.ts';
import { DASHBOARD, openApps } from './open-apps.ts';
import type { User } from './sessions.ts';

const DASHBOARDS_MS = 20_000;
const EXPORTED_DAYS = 90;

/** Measures gifts while some work lasts. The work says what became of it. */
export type Beside = (
  title: string,
  work: (client: Client) => Promise<string | void>,
) => Promise<void>;

export interface Stage {
  served: Served;
  officers: User[];
  members: User[];
  beside: Beside;
}

async function all<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
  await Promise.all(items.map(work));
}

function dashboards({ served, officers, beside }: Stage): Promise<void> {
  return beside(`${officers.length} dashboards`, async (client) => {
    const open = await openApps(served.origin, client, officers, DASHBOARD);
    await sleep(DASHBOARDS_MS);
    await open.close();
    return `${open.refetchMs.length} refetches, ${spreadOf(open.refetchMs)}`;
  });
}

/** Each area's officer takes a quarter's transactions in both formats. */
function exports({ officers, beside }: Stage): Promise<void> {
  const to = dayIn(new Date(), 'UTC');
  const path = `church/transactions/export/all?from=${addDays(to, -EXPORTED_DAYS)}&to=${to}`;
  const wanted = officers
    .filter(({ level }) => level === 'area')
    .flatMap(({ headers }) => ['csv', 'xlsx'].map((format) => ({ headers, format })));
  return beside(`${wanted.length} exports`, (client) =>
    all(wanted, ({ headers, format }) => client.fetch(`${path}&format=${format}`, headers)),
  );
}

function signIns({ members, beside }: Stage): Promise<void> {
  return beside(`${members.length} sign-ins`, (client) =>
    all(members, ({ phone: username }) =>
      client.fetch(
        'auth/login',
        { 'x-forwarded-for': `198.19.0.${randomInt(256)}` },
        JSON.stringify({ username, password: PASSWORD }),
      ),
    ),
  );
}

async function statements({ members, beside }: Stage): Promise<void> {
  const to = dayIn(new Date(), 'UTC');
  const path = `member/statement?from=${addDays(to, -365)}&to=${to}`;
  const many = members.slice(0, 100);
  await beside('100 statements, for as many members', (client) =>
    all(many, ({ headers }) => client.fetch(path, headers)),
  );
  await beside('100 statements, for one member', (client) =>
    all(many, () => client.fetch(path, many[0]?.headers ?? {})),
  );
}

/** Into an assembly that is being given to. It is undone afterwards, so that the data set stays as it was. */
async function imports({ served, officers, beside }: Stage, rows: number): Promise<void> {
  const officer = officers.find(({ level }) => level === 'assembly');
  const importer = rollImporter(served.api, officer?.headers ?? {});
  const roll = inventedRoll(rows);
  const files = {
    [`An import of ${rows} members from CSV`]: asCsv(roll),
    'The same again from xlsx': new Blob([new Uint8Array(await makeWorkbook({ Roll: roll }))]),
  };
  let added: ImportUpload | undefined;
  try {
    for (const [title, file] of Object.entries(files)) {
      await beside(title, async () => {
        const upload = await importer.importFile(file);
        added ??= upload;
        return JSON.stringify(upload.counts);
      });
    }
  } finally {
    if (added) await importer.undo(added);
  }
}

export const OTHER_WORK = { dashboards, exports, 'sign-ins': signIns, statements, imports };
