import { refresh } from '#common/identity/api/auth.ts';
import type { Call, CallInput, CallOutput } from '#common/platform/api/call.ts';
import { currentOwner, GUEST, readSession, type StoredSession } from './current-session.ts';
import { exchange, type Failure, type Outcome, type Transport } from './exchange.ts';
import { changeSession, withSessionLock } from './session.ts';

/** A call with its input. In the app a call is only its `method`, `path` and `tag`: see scripts/build/inline-calls.ts. */
export type ApiRequest<C extends Call> = { call: C } & NoInfer<CallInput<C>>;

export interface RequestOptions extends Transport {
  /** Whose request it is: whoever is signed in, unless this says otherwise. It never goes as another's. */
  owner?: string;
  /** A token for one purpose, in place of the session's. */
  bearer?: string;
}

const SIGNED_OUT: Failure = { kind: 'refused', code: 'sign_in_required', status: 401 };

/** Gets a new pair, unless another tab already has. Only a refusal ends the session. */
function renew({ refreshToken }: StoredSession): Promise<Failure | undefined> {
  return withSessionLock('offertory-refresh', async () => {
    if ((await readSession())?.refreshToken !== refreshToken) return undefined;
    const call: ApiRequest<typeof refresh> = {
      call: refresh,
      body: { refresh_token: refreshToken },
    };
    const outcome = (await exchange(call)) as Outcome<CallOutput<typeof refresh>>;
    if (outcome.kind === 'unanswered') return outcome;
    await changeSession((current) => {
      if (current?.refreshToken !== refreshToken) return undefined;
      if (outcome.kind === 'refused') return null;
      return {
        ...current,
        accessToken: outcome.data.access_token,
        refreshToken: outcome.data.refresh_token,
        outboxKey: outcome.data.outbox_key,
      };
    });
    return undefined;
  });
}

async function asOwner(
  call: ApiRequest<Call>,
  owner: string,
  transport: Transport,
  renewed = false,
): Promise<Outcome<unknown>> {
  const stored = await readSession();
  if (stored?.check.user._id !== owner) return SIGNED_OUT;
  const outcome = await exchange(call, stored.accessToken, transport);
  if (renewed || outcome.kind !== 'refused' || outcome.code !== 'invalid_token') return outcome;
  const failure = await renew(stored).catch((): Failure => ({ kind: 'unanswered' }));
  return failure ?? asOwner(call, owner, transport, true);
}

/** Makes a call with a current token. It never throws. */
export function request<C extends Call>(
  call: ApiRequest<C>,
  { owner = currentOwner(), bearer, ...transport }: RequestOptions = {},
): Promise<Outcome<CallOutput<C>>> {
  const sent =
    bearer !== undefined || owner === GUEST
      ? exchange(call, bearer, transport)
      : asOwner(call, owner, transport);
  return sent as Promise<Outcome<CallOutput<C>>>;
}
