import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { Client } from 'pg';
import { startThrowAwayPostgres } from '../scripts/setup/throw-away-postgres.ts';
import { startDemo } from './start-demo.ts';

// Times the returns' screens over HTTP for a whole denomination, on a throw-away PostgreSQL.
// The added returns are written straight into their tables, with no gifts behind them.

const [AREAS, DISTRICTS, ASSEMBLIES] = [71, 1523, 17_422];
const MONTHS = 12;
const RUNS = 5;

/** Adds churches under the level above, until the level has `total`. */
function addChurches(level: string, above: string, total: number): string {
  return `insert into churches (id, parent_id, level, name, code, search_text, status, currency, time_zone, created_at)
    select gen_random_uuid(), parents[1 + n % cardinality(parents)], '${level}', 'Sample ${level} ' || n,
      upper('${level.slice(0, 2)}') || n, '', 'unclaimed', 'GHS', 'Africa/Accra', now() - interval '2 years'
    from (select array_agg(id) as parents from churches where level = '${above}') above,
      generate_series((select count(*) + 1 from churches where level = '${level}'), ${total}) n`;
}

/** A year of returns with a line for each shipped type. One assembly in five still owes the last. */
const FILL = [
  addChurches('area', 'hq', AREAS),
  addChurches('district', 'area', DISTRICTS),
  addChurches('assembly', 'district', ASSEMBLIES),
  `create temp view added as
    select own.id, own.number, own.parent_id as district_id, district.parent_id as area_id, area.parent_id as hq_id
    from churches own join churches district on district.id = own.parent_id join churches area on area.id = district.parent_id
    where own.name like 'Sample assembly %'`,
  `insert into returns (id, church_id, hq_id, month, from_day, to_day, rule_id, status, signed_by, signed_at)
    select gen_random_uuid(), id, hq_id, to_char(first, 'YYYY-MM'), first, first + interval '1 month -1 day',
      (select id from share_rules), 'signed', (select id from people limit 1), now()
    from generate_series(1, ${MONTHS}) back, date_trunc('month', now() at time zone 'UTC' - back * interval '1 month') first, added
    where back > 1 or number % 5 > 0 order by first`,
  `insert into return_lines (return_id, month, church_id, district_id, area_id, hq_id, currency, offering_type_id,
      cash_minor, online_minor, paper_minor, fees_minor, assembly_minor, district_minor, area_minor, hq_minor)
    select r.id, month, church_id, district_id, area_id, r.hq_id, 'GHS', type.id, 70000, 30500, 0, 500, 40000, 20000, 15000, 25000
    from returns r join added on added.id = church_id, offering_types type where type.owner_id is null order by month, church_id`,
  `insert into share_accounts (church_id, receiver_id, currency, shares_minor, paid_minor)
    select id, unnest(array[district_id, area_id, hq_id]), 'GHS', 900000, 800000 from added`,
  'vacuum analyze',
];

const TIMED = [
  ['hq', 'church/returns/overview'],
  ['area', 'church/returns/overview'],
  ['district', 'church/returns/overview'],
  ['hq', 'church/remittances/balances'],
  ['area', 'church/remittances/balances'],
  ['district', 'church/remittances/balances'],
  ['grace', 'church/remittances/balances'],
  ['hq', 'church/returns/overview/export?format=pdf'],
  ['hq', 'church/returns/overview/export?format=csv'],
  ['hq', 'church/returns/overview/export?format=xlsx'],
] as const;

async function tokenOf(api: string, role: string): Promise<string> {
  const answer = await fetch(`${api}/auth/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ username: `${role}@example.org`, password: 'Offertory#2026' }),
  });
  return ((await answer.json()) as { access_token: string }).access_token;
}

async function medianMs(url: string, token: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run += 1) {
    const start = performance.now();
    const answer = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
    if (!answer.ok) throw new Error(`${url}: ${await answer.text()}`);
    await answer.arrayBuffer();
    times.push(performance.now() - start);
  }
  return Math.round(times.toSorted((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN);
}

async function measure(databaseUrl: string, origin: string): Promise<void> {
  const client = new Client(databaseUrl);
  await client.connect();
  for (const statement of FILL) await client.query(statement);
  const { rows } = await client.query<{ count: string }>('select count(*) from return_lines');
  await client.end();
  console.log(
    `${ASSEMBLIES} assemblies, ${rows[0]?.count} lines of returns, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  const api = `${origin}/api/v2`;
  for (const [role, call] of TIMED)
    console.log(
      `  ${call} as ${role}: ${await medianMs(`${api}/${call}`, await tokenOf(api, role))} ms`,
    );
}

const cluster = startThrowAwayPostgres();
const databaseUrl = `${cluster.url}/postgres`;
const folder = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
try {
  const demo = await startDemo(folder, databaseUrl);
  await measure(databaseUrl, demo.origin).finally(() => demo.stop());
} finally {
  cluster.stop();
  rmSync(folder, { recursive: true });
}
