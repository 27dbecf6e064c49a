import type { Logger } from 'pino';
import { SECOND_MS } from '#common/platform/durations.ts';

const SHUTDOWN_LIMIT_MS = 30 * SECOND_MS;

export interface Lifetime {
  /** Steps run last first, so that each thing stops before whatever it relies on. */
  onEnd(step: () => Promise<unknown>): void;
  /** Runs when the signal comes, before anything stops and before the time to stop starts running. */
  onNotice(step: () => Promise<unknown>): void;
}

/**
 * Starts a service and keeps it until SIGINT or SIGTERM. Requests and jobs in progress finish
 * first. Whatever was started is stopped even if starting fails halfway.
 */
export async function runUntilStopped(
  log: Logger,
  start: (lifetime: Lifetime) => Promise<void>,
): Promise<void> {
  const steps: (() => Promise<unknown>)[] = [];
  const notices: typeof steps = [];
  // npm passes on a Ctrl+C that the terminal has already sent, so a second signal changes nothing.
  const stopped = new Promise((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  // A stray promise that fails while the database is down must not end the process.
  process.on('unhandledRejection', (err) =>
    log.error({ err }, 'Work that nothing waited for failed'),
  );
  try {
    await start({ onEnd: (step) => steps.unshift(step), onNotice: (step) => notices.push(step) });
    log.info({ signal: await stopped }, 'Stopping');
    for (const notice of notices) await notice();
  } finally {
    setTimeout(() => {
      log.error('Work was still running when the time to stop ran out');
      process.exit(1);
    }, SHUTDOWN_LIMIT_MS).unref();
    for (const step of steps) {
      await step().catch((err: unknown) => log.error({ err }, 'A step of stopping failed'));
    }
  }
}
