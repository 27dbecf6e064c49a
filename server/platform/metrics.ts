import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { SECOND_MS } from '#common/platform/durations.ts';
import type { Sweeper } from './jobs/sweepers.ts';

// What this process has done since it started. Every label comes from a short list in our own code,
// so that none can hold personal data or grow without end.

export const registry = new Registry();
const registers = [registry];
const SECONDS = [0.01, 0.05, 0.1, 0.25, 1, 2.5, 10];

const requests = new Counter({
  name: 'offertory_http_requests_total',
  help: "Requests answered, by the route's pattern",
  labelNames: ['method', 'route', 'status'],
  registers,
});
const requestSeconds = new Histogram({
  name: 'offertory_http_request_seconds',
  help: 'How long answers took',
  labelNames: ['method', 'route'],
  buckets: SECONDS,
  registers,
});
const gatewayCalls = new Counter({
  name: 'offertory_gateway_calls_total',
  help: 'Calls to the gateway by their answer, and those held back as over_budget',
  labelNames: ['endpoint', 'outcome'],
  registers,
});
const gatewaySeconds = new Histogram({
  name: 'offertory_gateway_call_seconds',
  help: 'How long the gateway took to answer',
  labelNames: ['endpoint'],
  buckets: SECONDS,
  registers,
});
const sweepFailures = new Counter({
  name: 'offertory_sweeper_failures_total',
  help: 'Runs of a sweeper that failed',
  labelNames: ['sweeper'],
  registers,
});

/** When each sweeper's next run was due, after its last good one. */
const sweepsDueAt = new Map<string, number>();
registry.registerMetric(
  new Gauge({
    name: 'offertory_sweeper_lag_seconds',
    help: 'How long a sweeper has been due without finishing a run',
    labelNames: ['sweeper'],
    registers: [],
    collect() {
      for (const [sweeper, dueAt] of sweepsDueAt)
        this.set({ sweeper }, Math.max(performance.now() - dueAt, 0) / SECOND_MS);
    },
  }),
);

/** `route` is a pattern, and is absent where no route matched. */
export function countRequest(
  method: string,
  route: string | undefined,
  status: number,
  ms: number,
): void {
  const labels = route === undefined ? { method: 'any', route: 'none' } : { method, route };
  requests.inc({ ...labels, status });
  requestSeconds.observe(labels, ms / SECOND_MS);
}

export function countHeldBack(endpoint: string): void {
  gatewayCalls.inc({ endpoint, outcome: 'over_budget' });
}

export async function timeGatewayCall<Answer extends { kind: string }>(
  endpoint: string,
  call: Promise<Answer>,
): Promise<Answer> {
  const stop = gatewaySeconds.startTimer({ endpoint });
  const answer = await call;
  stop();
  gatewayCalls.inc({ endpoint, outcome: answer.kind });
  return answer;
}

/** The same sweeper, with its lag and its failures measured. */
export function measured(sweeper: Sweeper): Sweeper {
  const { name, everyMs } = sweeper;
  sweepsDueAt.set(name, performance.now());
  sweepFailures.inc({ sweeper: name }, 0);
  return {
    ...sweeper,
    async run(stopping) {
      try {
        await sweeper.run(stopping);
      } catch (error) {
        sweepFailures.inc({ sweeper: name });
        throw error;
      }
      sweepsDueAt.set(name, performance.now() + everyMs);
    },
  };
}
