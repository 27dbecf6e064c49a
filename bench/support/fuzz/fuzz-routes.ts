import { GATES } from '#common/identity/access/gates.ts';
import type { User } from '#common/identity/api/user.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { diceFor, type Dice } from '../simulation/dice.ts';
import { EXAMPLES, type Demo, type Example } from './examples.ts';
import { startKnownValues } from './known-values.ts';
import { isRecord, operationsOf, type Input, type OpenApi, type Operation } from './schema.ts';
import { sendInput, type Payload, type Reply } from './send-input.ts';
import { soundInput, type Means } from './sound-input.ts';
import { BROKEN_BODIES, BROKEN_FILES, FILE_NAMES, spoilInput } from './spoil-input.ts';

export interface Fuzz {
  seed: number;
  /** Spoilt requests for each route. */
  each: number;
  /** How many sound requests a route gets, in search of one that succeeds. */
  tries: number;
  /** Only the routes whose path holds this get spoilt requests. */
  only?: string;
}

export interface FuzzReport {
  routes: number;
  requests: number;
  /** Of the spoilt requests, those that were neither turned away nor refused by the schema. */
  handled: number;
  /** Routes at which no caller was let in, and those at which no request succeeded. */
  neverLetIn: string[];
  neverSucceeded: string[];
  faults: string[];
}

interface Attempt extends Example {
  depth: number;
}

const GUEST = 'guest';
const LOGINS = ['admin', 'grace', 'hq', 'counter', 'member', 'newchurch'];
const CALLERS: [RegExp, string[]][] = [
  [/^admin\//u, ['admin']],
  [/^church\//u, ['grace', 'hq', 'counter']],
  [/^auth\/onboarding/u, ['newchurch']],
  [/^(?:member|auth)\//u, ['member', 'grace']],
  [/^/u, ['member', 'admin']],
];
/** Reads come first, to learn what exists. What may end a session or shut a gate comes last. */
const LAST = [
  /^DELETE|cancel|reverse|deactivate|merge/u,
  / (?:admin\/)?(?:auth\/(?!onboarding|support)|mfa\/)/u,
  /admin\/settings/u,
  /password\/change|account\/close/u,
];
const DEPTH = { turnedAway: 0, unreadable: 1, notFound: 2, refused: 3, succeeded: 4 };
/** The answers that ask the caller to come back, and say why. */
const HONEST_503 = ['gateway_unavailable', 'maintenance'];

const nameOf = ({ method, path }: Operation): string => `${method} ${path}`;
const codeOf = ({ body }: Reply): string => (isRecord(body) ? String(body.code) : '');

function rankOf(operation: Operation): number {
  const params = operation.path.split('{').length;
  if (operation.method === 'GET') return params;
  // An example counts on the demo as it was seeded.
  if (nameOf(operation) in EXAMPLES) return 9;
  const late = LAST.findLastIndex((pattern) => pattern.test(nameOf(operation)));
  return 10 * (late + 2) + (operation.path.includes('auth/mfa') ? 0 : params);
}

function depthOf(reply: Reply): number {
  const { status } = reply;
  if (status === 200) return DEPTH.succeeded;
  if (
    ['sign_in_required', 'invalid_token', 'invalid_signature', 'forbidden', ...GATES].includes(
      codeOf(reply),
    )
  )
    return DEPTH.turnedAway;
  if (status === 404) return DEPTH.notFound;
  const unreadable = ['invalid_request', 'malformed_request', 'body_too_large'].includes(
    codeOf(reply),
  );
  return unreadable || status === 431 ? DEPTH.unreadable : DEPTH.refused;
}

/** Feeds every route of a running demo wrong and extreme values, and lists the answers that are its fault. */
export async function fuzzRoutes(
  origin: string,
  { seed, each, tries, only = '' }: Fuzz,
): Promise<FuzzReport> {
  const all = operationsOf(
    (await (await fetch(`${origin}${API_BASE}/openapi.json`)).json()) as OpenApi,
  );
  const known = startKnownValues();
  const spared = new Set<unknown>();
  const sessions = new Map<string, string>();
  const report: FuzzReport = {
    routes: all.length,
    requests: 0,
    handled: 0,
    neverLetIn: [],
    neverSucceeded: [],
    faults: [],
  };

  async function signIn(role: string): Promise<void> {
    const login = all.find(({ path }) => path === 'auth/login') as Operation;
    const body = { username: `${role}@example.org`, password: DEMO_PASSWORD };
    const answer = await sendInput(origin, login, undefined, { path: {}, query: {}, body });
    const { access_token: token, user } = answer.body as { access_token?: string; user?: User };
    if (token === undefined || !user) return;
    sessions.set(role, token);
    for (const id of [user._id, ...user.roles.map(({ church }) => church?._id)]) spared.add(id);
  }

  /** A caller is a login, a guest, or a token for one purpose. */
  async function send(
    operation: Operation,
    caller: string,
    input: Input,
    payload?: Payload,
  ): Promise<number> {
    const bearer = caller === GUEST ? undefined : (sessions.get(caller) ?? caller);
    const reply = await sendInput(origin, operation, bearer, input, payload);
    report.requests += 1;
    const { status, body } = reply;
    if (status === 0 || (status >= 500 && !HONEST_503.includes(codeOf(reply)))) {
      const sent = JSON.stringify({ ...input, ...payload }).replace(
        /(.{1,12}?)\1{20,}|([\u4E00-\u9FFF]{3})[\u4E00-\u9FFF]+/gu,
        '$1$2…',
      );
      report.faults.push(
        `${nameOf(operation)} as ${caller}: ${status || JSON.stringify(body)} for ${sent.slice(0, 900)}`,
      );
    }
    if (status === 200) known.learn(operation, caller, input, body);
    const endsSessions =
      status === 200 && /^(?!GET).*auth\/(?:logout|sessions|.*password)/u.test(nameOf(operation));
    if (endsSessions && sessions.has(caller)) await signIn(caller);
    return depthOf(reply);
  }

  const ask: Demo['ask'] = async <Answer>(name: string, caller: string, input?: Partial<Input>) => {
    const operation = all.find((one) => nameOf(one) === name) as Operation;
    const whole = { path: {}, query: {}, ...input };
    return (await sendInput(origin, operation, sessions.get(caller), whole)).body as Answer;
  };

  function payloadFor({ fileField, input }: Operation, dice: Dice): Payload | undefined {
    if (fileField && dice.chance(0.5))
      return { file: dice.pick(BROKEN_FILES), name: dice.pick(FILE_NAMES) };
    return input.properties?.body && dice.chance(0.04)
      ? { raw: dice.pick(BROKEN_BODIES) }
      : undefined;
  }

  /** The sound requests that got furthest. */
  async function findWayIn(operation: Operation, means: Means): Promise<Attempt[]> {
    const example = await EXAMPLES[nameOf(operation)]?.({ dice: means.dice, ask });
    if (example) {
      const depth = await send(operation, example.caller, example.input, example.payload);
      return [{ ...example, depth }];
    }
    const logins = CALLERS.find(([paths]) => paths.test(operation.path))?.[1] ?? [];
    const callers = operation.needsToken ? logins : [GUEST, ...logins];
    const attempts: Attempt[] = [];
    const attempt = async (caller: string): Promise<number> => {
      const input = soundInput(operation, caller, means);
      const depth = await send(operation, caller, input);
      attempts.push({ caller, input, depth });
      return depth;
    };
    for (let turn = 0; turn < tries; turn += 1) {
      const depth = await attempt(callers[turn % callers.length] ?? GUEST);
      // Each caller reads each list, to learn the ids that are theirs.
      const learning =
        operation.method === 'GET' &&
        !operation.path.includes('{') &&
        turn + 1 < callers.length &&
        !/export|download/u.test(operation.path);
      if (depth === DEPTH.succeeded && !learning) break;
    }
    if (attempts.every(({ depth }) => depth === DEPTH.turnedAway))
      for (const token of known.tokens.slice(0, 12))
        if ((await attempt(token)) > DEPTH.turnedAway) break;
    const deepest = Math.max(...attempts.map(({ depth }) => depth));
    return attempts.filter(({ depth }) => depth === deepest);
  }

  for (const role of LOGINS) await signIn(role);
  for (const operation of all.toSorted((one, other) => rankOf(one) - rankOf(other))) {
    const dice = diceFor(`${seed} ${nameOf(operation)}`);
    const means = { dice, known, origin, spared };
    const ways = await findWayIn(operation, means);
    let deepest = ways[0]?.depth ?? DEPTH.turnedAway;

    for (let left = operation.path.includes(only) ? each : 0; left > 0; left -= 1) {
      const fresh = await EXAMPLES[nameOf(operation)]?.({ dice, ask });
      const { caller, input, payload } = fresh ?? dice.pick(ways);
      // A write that has succeeded once may be a repeat or stale from then on.
      const sound =
        !fresh && operation.method !== 'GET' && dice.chance(0.5)
          ? soundInput(operation, caller, means)
          : input;
      const spoilt = spoilInput(operation, sound, means);
      if (spoilt === sound || (operation.method !== 'GET' && spared.has(spoilt.path.id))) continue;
      const depth = await send(operation, caller, spoilt, payloadFor(operation, dice) ?? payload);
      if (depth > DEPTH.unreadable) report.handled += 1;
      deepest = Math.max(deepest, depth);
    }
    if (deepest === DEPTH.turnedAway) report.neverLetIn.push(nameOf(operation));
    else if (deepest < DEPTH.succeeded) report.neverSucceeded.push(nameOf(operation));
  }
  return report;
}
