import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/offertory.js', import.meta.url));
/** Optimising the embedded database's code costs seconds, which a short life never wins back. */
const QUICK_WASM = '--liftoff-only';
/** Nor does a command that ends by itself win back optimising its own. */
const SHORT_LIVED = ['--no-opt', '--wasm-lazy-validation'];

/** Runs the built command in a folder, with only the settings given. */
export function runOffertory(args, cwd, settings = {}) {
  const flags = ['demo', 'serve'].includes(args[0]) ? [] : SHORT_LIVED;
  const child = spawn(process.execPath, [QUICK_WASM, ...flags, BIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...settings },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += String(chunk)));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  const origin = `http://127.0.0.1:${settings.PORT}`;

  return {
    origin,
    ended,
    output: () => output,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
    async ready() {
      while (
        !(await fetch(`${origin}/healthz`).then(
          (reply) => reply.ok,
          () => false,
        ))
      ) {
        if (child.exitCode !== null) throw new Error(`It ended before it was ready:\n${output}`);
        await sleep(100);
      }
    },
  };
}
