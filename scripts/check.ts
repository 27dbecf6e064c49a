// Runs every check, though an earlier one has failed.
import { spawnSync } from 'node:child_process';

const COMMANDS = [
  'oxfmt --check',
  'oxlint --type-aware',
  'tsc',
  'tsc -p sw',
  'tsx scripts/check-project.ts',
];

for (const command of COMMANDS) {
  if (spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0) continue;
  console.error(`Failed: ${command}`);
  process.exitCode = 1;
}
