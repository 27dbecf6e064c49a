import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { moveRefund } from '#sandbox/paystack/refunds.ts';
import { SANDBOX_PATH } from '#sandbox/start-sandbox.ts';
import { handleWebhook } from '#server/payments/webhooks/handle-webhook.ts';
import type { JsonReply, JsonRequest } from '#server/providers/fetch-json.ts';
import type { GatewayEndpoint } from '#server/providers/gateway.ts';
import type { GatewayCall, Stage } from './stage.ts';
import type { Weather } from './weather.ts';

type Fate = keyof Weather['gateway'];

const ENDPOINTS: [RegExp, GatewayEndpoint][] = [
  [/^GET \/transaction\/verify/u, 'verify'],
  [/^GET \/transaction\?/u, 'transactions'],
  [/^POST \/transaction\/initialize/u, 'initialize'],
  [/^POST \/transaction\/charge_authorization/u, 'charge_card'],
  [/^POST \/charge\/submit_otp/u, 'submit_code'],
  [/^POST \/charge/u, 'charge'],
  [/^GET \/charge/u, 'check_charge'],
  [/^POST \/refund/u, 'create_refund'],
  [/^GET \/refund/u, 'refunds'],
  [/^GET \/dispute/u, 'disputes'],
  [/^GET \/settlement/u, 'settlements'],
  [/^GET \/subaccount/u, 'subaccounts'],
];
/** The product takes a call that has not arrived after 45 seconds never to arrive. */
const LATEST_CALL_MS = 35 * SECOND_MS;
const LATEST_WEBHOOK_MS = 10 * MINUTE_MS;
/** Paystack's first four tries are three minutes apart, and the rest an hour, for three days. */
const WEBHOOK_WAITS_MS = Array.from({ length: 75 }, (_, index) =>
  index < 3 ? 3 * MINUTE_MS : HOUR_MS,
);
const NO_ANSWER: JsonReply = { kind: 'no_answer', cause: 'TimeoutError' };

function answered(status: number, body: unknown, resetMs = 0): JsonReply {
  const reset = String(Math.ceil(resetMs / SECOND_MS));
  return { kind: 'answered', status, body, headers: new Headers({ 'x-ratelimit-reset': reset }) };
}

/** Carries a webhook to the server, again and again until it is taken, unless it is lost for good. */
function carryWebhook(stage: Stage, body: string, signature: string): void {
  const { ctx, dice, timeline, processes } = stage;
  const headers = { 'x-paystack-signature': signature };
  const event = ctx.providers.gateway.readWebhook(Buffer.from(body), headers);
  if (!event) throw new Error('The sandbox signed a webhook wrongly');

  const deliver = async (): Promise<void> => {
    for (const waitMs of WEBHOOK_WAITS_MS) {
      const answer = await processes.serve('webhook', () => handleWebhook(ctx, event));
      if (answer && 'value' in answer) return;
      await timeline.sleep(waitMs);
    }
  };
  const fate = dice.weighted(stage.weather.webhook);
  stage.count(`webhook ${fate}`);
  const lateMs = (): number => dice.between(0, LATEST_WEBHOOK_MS);
  if (fate !== 'lost')
    timeline.after(fate === 'late' ? lateMs() : dice.between(200, 1500), deliver);
  if (fate === 'repeated')
    for (const ms of [dice.between(200, 1500), lateMs()]) timeline.after(ms, deliver);
}

/** Decides what becomes of the next refund. The gateway takes its time over some, and fails a few. */
function expectRefund(stage: Stage): void {
  const { dice, timeline } = stage;
  const { world } = stage.sandbox;
  const fate = dice.weighted(stage.weather.refund);
  stage.count(`refund ${fate}`);
  world.controls.refunds = ({ sound: 'processed', slow: 'pending', failed: 'failed' } as const)[
    fate
  ];
  if (fate !== 'slow') return;
  const index = world.refunds.length;
  timeline.after(dice.between(SECOND_MS, dice.pick([HOUR_MS, 2 * DAY_MS])), async () => {
    const refund = world.refunds[index];
    if (refund) await moveRefund(world, refund, dice.chance(0.85) ? 'processed' : 'failed');
  });
}

/** Joins the product's Paystack client to the sandbox, through the weather and the gateway's own limits. */
export function wireGateway(stage: Stage): (request: JsonRequest) => Promise<JsonReply> {
  const { dice, timeline, processes, sandbox } = stage;
  const { world } = sandbox;
  const windows = new Map<GatewayEndpoint, { endsAtMs: number; used: number }>();
  world.carryWebhook = (body, signature) => carryWebhook(stage, body, signature);

  /** The gateway's minutes begin on the clock's, and so are out of step with the product's. */
  function overLimit(endpoint: GatewayEndpoint): JsonReply | undefined {
    const nowMs = timeline.nowMs();
    const endsAtMs = nowMs - (nowMs % MINUTE_MS) + MINUTE_MS;
    const last = windows.get(endpoint);
    const used = (last?.endsAtMs === endsAtMs ? last.used : 0) + 1;
    windows.set(endpoint, { endsAtMs, used });
    stage.count(`call ${endpoint}`);
    if (used <= stage.limits[endpoint]) return undefined;
    stage.count(`over the limit of ${endpoint}`);
    return answered(429, { status: false, code: 'rate_limited' }, endsAtMs - nowMs);
  }

  async function arrive(
    { url, headers, body }: JsonRequest,
    call: GatewayCall,
  ): Promise<JsonReply> {
    const refusal = overLimit(call.endpoint);
    if (refusal) return refusal;
    if (call.endpoint === 'create_refund') expectRefund(stage);
    const known = world.transactions.length;
    const method = body === undefined ? 'GET' : 'POST';
    const reply = await sandbox
      .inject({ method, url: `${SANDBOX_PATH}/paystack${url}`, headers, payload: body as object })
      .finally(timeline.hold());
    const opened = world.transactions[known];
    if (opened) stage.onCharge(opened, call);
    return answered(reply.statusCode, reply.json());
  }

  async function travel(request: JsonRequest, call: GatewayCall, fate: Fate): Promise<JsonReply> {
    if (fate === 'unreachable') return { kind: 'unreachable', cause: 'ECONNREFUSED' };
    if (fate === 'error') return answered(500, { status: false, message: 'An error occurred' });
    if (fate === 'rate_limit') return answered(429, undefined, dice.between(1, 5) * SECOND_MS);
    if (fate === 'lost') return NO_ANSWER;
    const reply = await arrive(request, call);
    if (fate === 'error_after') return answered(502, undefined);
    return fate === 'reply_lost' ? NO_ANSWER : reply;
  }

  return async (request) => {
    const line = `${request.body === undefined ? 'GET' : 'POST'} ${request.url}`;
    const endpoint = ENDPOINTS.find(([pattern]) => pattern.test(line))?.[1];
    if (!endpoint) throw new Error(`The simulation does not know ${line}`);
    const call = { endpoint, begunAtMs: timeline.task()?.startedAtMs ?? 0 };
    const side = processes.reach(`gateway ${endpoint}`);
    if (side === 'before') return processes.die();

    const fate = side ? 'sound' : dice.weighted(stage.weather.gateway);
    stage.count(`gateway ${fate}`);
    const thereMs = fate === 'late' ? dice.between(0, LATEST_CALL_MS) : dice.between(40, 300);
    const backMs = dice.between(40, 300);
    let reply = NO_ANSWER;
    // A request that has left goes on, whatever becomes of the process that sent it.
    timeline.after(thereMs, async () => (reply = await travel(request, call, fate)));
    await timeline.sleep(Math.min(thereMs + backMs, request.timeoutMs));
    if (side) return processes.die();
    if (fate === 'lost' || fate === 'reply_lost')
      await timeline.sleep(dice.pick([0, request.timeoutMs - thereMs - backMs]));
    return reply;
  };
}
