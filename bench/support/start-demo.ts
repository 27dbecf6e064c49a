import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../../scripts/setup/free-port.ts';

export interface Demo {
  origin: string;
  pid: number | undefined;
  stop(): Promise<unknown>;
}

/** Runs the built demo on a free port, and waits until it is ready. */
export async function startDemo(
  dataDir: string,
  databaseUrl?: string,
  nodeOptions: string[] = [],
): Promise<Demo> {
  const port = await freePort();
  const env = { PORT: String(port), DATA_DIR: dataDir, DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, [...nodeOptions, 'bin/offertory.js', 'demo'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => String(chunk).includes('Ctrl+C') && resolve(undefined));
    child.on('close', () => reject(new Error('The demo ended before it was ready')));
  });
  return { origin: `http://localhost:${port}`, pid: child.pid, stop: () => (child.kill(), ended) };
}
