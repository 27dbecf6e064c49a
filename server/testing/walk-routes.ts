import { randomUUID } from 'node:crypto';
import { abilityFrom } from '#common/identity/access/ability.ts';
import { ERRORS } from '#common/platform/errors.ts';
import { clientOf } from './test-accounts.ts';

export const openApiPath = (call) => `/api/v2/${call.path.replace(/:(\w+)/g, '{$1}')}`;

const documents = new Map();

/** The OpenAPI file is megabytes, so each server's is read once. */
export async function pathsAt(origin) {
  if (!documents.has(origin))
    documents.set(origin, (await clientOf(origin).get('openapi.json')).body.paths);
  return documents.get(origin);
}

/** The least that a JSON schema asks for, so that most requests reach their handler. */
function sampleOf(schema) {
  const [choice] = schema.anyOf ?? schema.oneOf ?? [];
  if (choice) return sampleOf(choice);
  if (schema.enum) return schema.enum[0];
  if ('const' in schema) return schema.const;
  switch ([schema.type].flat()[0]) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, sampleOf(schema.properties[name])]),
      );
    case 'array':
      return Array.from({ length: schema.minItems ?? 0 }, () => sampleOf(schema.items));
    case 'boolean':
      return true;
    case 'string':
      return /uid/.test(schema.format) ? randomUUID() : 'x'.repeat(schema.minLength ?? 1);
    default:
      return 1;
  }
}

function requestFor(call, { parameters = [], requestBody }) {
  const given = (place) =>
    parameters
      .filter((each) => each.in === place && each.required)
      .map(({ name, schema }) => [name, sampleOf(schema)]);
  const params = Object.fromEntries(given('path'));
  const path = call.path.replace(/:(\w+)/g, (_all, name) => params[name]);
  const body = requestBody && sampleOf(requestBody.content['application/json'].schema);
  return [call.method, `${path}?${new URLSearchParams(given('query')).toString()}`, body];
}

/** The refusal that a call's declaration demands for a caller, or nothing if it lets them in. */
function refusalDue({ access, passes, pausesForMaintenance, openWhileLocked }, session, gate) {
  const user = session?.user;
  if (access === 'gateway' || access === 'ussd_provider') return 'invalid_signature';
  if (!user && access !== 'anyone') return 'sign_in_required';
  if (access.token) return 'invalid_token';
  if (gate === 'maintenance' && pausesForMaintenance) return gate;
  if (!user) return undefined;
  if (session.session.locked && !openWhileLocked)
    return access === 'anyone' ? undefined : 'second_fact_required';
  const ability = abilityFrom(user.ability);
  if (
    access.grant &&
    !(access.narrowed ? ability.canSome(access.grant) : ability.can(access.grant))
  )
    return 'forbidden';
  const gated = access !== 'anyone' || passes !== undefined;
  return gated && !passes?.includes(gate) ? gate : undefined;
}

function isAllowed(call, due, { status, body }) {
  if (due) return body.code === due && status === ERRORS[due].status;
  if (status !== 401 && status !== 403) return status < 500;
  // What was in the body may be refused, such as a password or a refresh token. The caller may not.
  return Boolean(call.errors?.includes(body.code) || body.details);
}

/**
 * Makes every call as one caller, and lists the answers that the declarations do not allow.
 * `signIn` is left out for a guest. `gate` is the one gate that is shut to the caller.
 */
export async function walkRoutes(origin, routes, { signIn, gate }: { signIn?; gate? } = {}) {
  const paths = await pathsAt(origin);
  const faults = [];
  let session = await signIn?.();
  // Refusals come first, since a call that is let in may change which gate is shut.
  const isLetIn = ({ call }) => Number(!refusalDue(call, session, gate));
  for (const { call } of routes.toSorted((one, other) => isLetIn(one) - isLetIn(other))) {
    const due = refusalDue(call, session, gate);
    // What is refused before any gate is looked at says nothing of the gate, and is walked without one.
    if (gate && due && due !== gate) continue;
    const client = clientOf(origin, session?.access_token);
    const operation = paths[openApiPath(call)][call.method.toLowerCase()];
    const answer = await client.send(...requestFor(call, operation));
    const said = `${call.method} ${call.path}: ${answer.body.code ?? answer.status}`;
    if (!isAllowed(call, due, answer)) faults.push(`${said}, not ${due ?? 'let in'}`);
    else if (due && !operation.responses[answer.status]?.description.includes(due))
      faults.push(`${said}, which OpenAPI omits`);

    const mayHaveEnded = session && call.method !== 'GET' && answer.body.done;
    if (mayHaveEnded && (await client.post('auth/check')).status === 401) session = await signIn();
  }
  return faults;
}
