import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { withDemo } from './screens/demo-browser.ts';

// Installs Cypress in its own folder, and runs its smoke specs against a fresh demo.

async function run(command: string): Promise<void> {
  const [code] = (await once(
    spawn(command, { cwd: 'cypress', shell: true, stdio: 'inherit' }),
    'close',
  )) as [number];
  if (code !== 0) throw new Error(`Failed: ${command}`);
}

await run('npm install --no-package-lock --no-audit --no-fund');
await withDemo((origin) => run(`npx --no-install cypress run --config baseUrl=${origin}`));
