import type { Call, CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { Language } from '#common/platform/languages.ts';
import type { GatewayEvent } from '#server/providers/gateway.ts';
import type { Principal } from '../principal.ts';

export interface Caller {
  address: string;
  /** From the Accept-Language header. */
  language: Language;
  userAgent?: string;
  /** Set if the request came with a live access token. */
  principal?: Principal;
}

export interface SignedInCaller extends Caller {
  principal: Principal;
}

export interface UploadedFile {
  field: string;
  name: string;
  content: Buffer;
}

/** Decides, before a body is read, whether a caller may make a call. It throws if not. */
export type Doorkeeper = (
  call: Call,
  bearer: string | undefined,
  id: string | undefined,
) => Promise<Principal | undefined>;

export type RouteRequest<C extends Call> = ParsedInput<C> & {
  caller: C['access'] extends 'signed_in' | { grant: string } ? SignedInCaller : Caller;
  bearer: C['access'] extends { token: unknown } ? string : undefined;
  files: UploadedFile[];
  /** What the gateway signed. */
  event: C['access'] extends 'gateway' ? GatewayEvent : undefined;
};

type Answer<C extends Call> = CallOutput<C> | (C['alsoAsFile'] extends true ? Download : never);

export interface Route<C extends Call = Call> {
  call: C;
  handle(request: RouteRequest<C>): Promise<Answer<C>> | Answer<C>;
}

export function route<C extends Call>(call: C, handle: Route<C>['handle']): Route {
  return { call, handle } as unknown as Route;
}
