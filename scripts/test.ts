// Runs the suites at once, so that each uses the processor while the others wait.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Component tests take turns with one demo and often wait, so the rest of Vitest does not queue behind them. */
const SUITES = {
  Vitest: 'vitest run --project=!components',
  Components: 'vitest run --project=components --outputFile.json=test-results/components.json',
  Playwright: 'playwright test',
};

/** The first is shown as it runs. What the others print is held until their turn. */
const runs = Object.entries(SUITES).map(([name, command], index) => {
  const output = index === 0 ? 'inherit' : 'pipe';
  const child = spawn(command, { shell: true, stdio: ['ignore', output, output] });
  const held: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (chunk: Buffer) => held.push(chunk));
  return { name, child, held, ended: once(child, 'close') };
});

for (const { held, ended } of runs) {
  await ended;
  process.stdout.write(Buffer.concat(held));
}
for (const { name, child } of runs) {
  console.log(`${name} ${child.exitCode === 0 ? 'passed' : 'failed'}.`);
  if (child.exitCode !== 0) process.exitCode = 1;
}
