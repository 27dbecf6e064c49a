import { exec } from 'node:child_process';

// Formatting takes as long as all the rest, and uses one core. So the two run side by side.
const LANES = [
  ['prettier --check --log-level warn .'],
  ['oxlint --type-aware', 'tsc', 'tsc -p sw', 'tsx scripts/check-project.ts'],
];

function run(command: string): Promise<void> {
  return new Promise((resolve) => {
    exec(command, { maxBuffer: Infinity }, (error, output, complaints) => {
      process.stdout.write(output + complaints);
      if (error) {
        console.error(`Failed: ${command}`);
        process.exitCode = 1;
      }
      resolve();
    });
  });
}

await Promise.all(
  LANES.map(async (commands) => {
    for (const command of commands) await run(command);
  }),
);
