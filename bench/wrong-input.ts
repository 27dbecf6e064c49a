// Feeds every route of the built demo wrong and extreme values, from a seed. None may answer 500.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fuzzRoutes } from './support/fuzz/fuzz-routes.ts';
import { readNumber } from './support/read-number.ts';
import { startBenchPostgres } from './support/start-bench-postgres.ts';
import { startDemo } from './support/start-demo.ts';

const { values: options } = parseArgs({
  options: {
    each: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
    routes: { type: 'boolean', default: false },
  },
});
const fuzz = {
  seed: readNumber('seed', options.seed),
  each: readNumber('each', options.each),
  tries: 15,
  only: options.only,
};

const folder = mkdtempSync(path.join(tmpdir(), 'offertory-wrong-input-'));
const demo = await startDemo(folder, `${startBenchPostgres().url}/postgres`);
const { routes, requests, handled, neverLetIn, neverSucceeded, faults } = await fuzzRoutes(
  demo.origin,
  fuzz,
).finally(() => demo.stop());
rmSync(folder, { recursive: true });

for (const fault of faults) console.log(fault);
if (options.routes) console.dir({ neverLetIn, neverSucceeded }, { maxArrayLength: null });
console.log(`${requests} requests to ${routes} routes. ${handled} spoilt ones got past the schema`);
console.log(
  `Routes that let a caller in: ${routes - neverLetIn.length}, and that also answered 200: ${routes - neverLetIn.length - neverSucceeded.length}`,
);
console.log(`Answers that were the server's fault: ${faults.length} (target 0)`);
if (faults.length > 0) process.exitCode = 1;
