import type { Call, CallOutput, ParsedInput } from '#common/api/call.ts';
import type { Language } from '#common/languages.ts';
import type { GatewayEvent } from '../providers/gateway.ts';

export interface Caller {
  address: string;
  /** From the Accept-Language header. */
  language: Language;
}

export type RouteRequest<C extends Call> = ParsedInput<C> & {
  caller: Caller;
  /** What the gateway signed. */
  event: C['access'] extends 'gateway' ? GatewayEvent : undefined;
};

export interface Route<C extends Call = Call> {
  call: C;
  handle(request: RouteRequest<C>): Promise<CallOutput<C>> | CallOutput<C>;
}

export function route<C extends Call>(call: C, handle: Route<C>['handle']): Route {
  return { call, handle } as unknown as Route;
}
