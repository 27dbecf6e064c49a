// Lists the seconds that each test file took in the last run of Vitest and of Playwright, slowest first.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/reporters';
import { sum } from '#common/platform/money/split.ts';

type FileTime = [file: string, ms: number];

function readReport(name: string): unknown {
  const file = `test-results/${name}.json`;
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

function timeOf({ specs, suites = [] }: JSONReportSuite): number {
  const runs = specs.flatMap(({ tests }) => tests).flatMap(({ results }) => results);
  return sum([...runs.map(({ duration }) => duration), ...suites.map(timeOf)]);
}

const vitest = ['vitest', 'components'].flatMap(
  (name) => (readReport(name) as JsonTestResults | undefined)?.testResults ?? [],
);
const playwright = readReport('playwright') as JSONReport | undefined;
const times = [
  ...vitest.map(({ name, startTime, endTime }): FileTime => [
    path.relative('.', name),
    endTime - startTime,
  ]),
  ...(playwright?.suites ?? []).map((suite): FileTime => [`e2e/${suite.file}`, timeOf(suite)]),
];
const lines = times
  .sort(([, a], [, b]) => b - a)
  .map(([file, ms]) => `${(ms / 1000).toFixed(1).padStart(6)}  ${file}`);
console.log(lines.join('\n') || 'No run is recorded. Run npm test first.');
