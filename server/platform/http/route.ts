import type { z } from 'zod';
import type { Call, CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import {
  done,
  DONE,
  type CursorQuery,
  type Download,
  type Page,
} from '#common/platform/api/fields.ts';
import type { GatewayEvent } from '#server/providers/gateway.ts';
import type { Db } from '../db/database.ts';
import { readPage, type Listing } from '../lists/listing.ts';
import type { Caller, Principal, SignedInCaller } from '../principal.ts';
import type { WhileIdle } from './shed-load.ts';

export interface UploadedFile {
  field: string;
  name: string;
  content: Buffer;
}

/** Decides, before a body is read, whether a caller may make a call. It throws if not. */
export type Authorizer = (
  call: Call,
  bearer: string | undefined,
  id: string | undefined,
) => Promise<Principal | undefined>;

export type RouteRequest<C extends Call> = ParsedInput<C> & {
  caller: C['access'] extends 'signed_in' | { grant: string } ? SignedInCaller : Caller;
  bearer: C['access'] extends { token: unknown } ? string : undefined;
  files: UploadedFile[];
  whileIdle: WhileIdle;
  /** What the gateway signed. */
  event: C['access'] extends 'gateway' ? GatewayEvent : undefined;
};

type Answer<C extends Call> = C['response'] extends typeof done
  ? unknown
  : CallOutput<C> | (C['alsoAsFile'] extends true ? Download : never);

export interface Route<C extends Call = Call> {
  call: C;
  handle(request: RouteRequest<C>): Promise<Answer<C>> | Answer<C>;
}

/** If the call's response is `done`, that is sent once the handler has finished, whatever it returns. */
export function route<C extends Call>(call: C, handle: Route<C>['handle']): Route {
  async function answerDone(request: RouteRequest<C>): Promise<typeof DONE> {
    await handle(request);
    return DONE;
  }
  return { call, handle: call.response === done ? answerDone : handle } as unknown as Route;
}

type ListCall = Call & {
  query: z.ZodType<CursorQuery>;
  response: z.ZodType<Page<{ _id: string }>>;
};
type ListingFor<C extends ListCall> = Listing<CallOutput<C>['data'][number]>;

/** Answers with the page of a listing that the query asks for. */
export function listRoute<C extends ListCall>(
  db: Db,
  call: C,
  listingOf: (request: RouteRequest<C>) => ListingFor<C> | Promise<ListingFor<C>>,
): Route {
  return route<Call>(call, async (request) =>
    readPage(
      db,
      await listingOf(request as RouteRequest<C>),
      request.query as unknown as CursorQuery,
    ),
  );
}

/** The same handler at another address. */
export function aliasRoute(original: Route, path: string, changes: Partial<Call> = {}): Route {
  return { ...original, call: { ...original.call, path, ...changes } };
}

/** Each route under `auth/`, again under `admin/auth/`, where only admins' sessions are let in. */
export function withAdminAliases(routes: readonly Route[]): Route[] {
  return routes.flatMap((each) => {
    const { path, access } = each.call;
    if (!path.startsWith('auth/')) return [each];
    const own = access === 'signed_in' ? ({ grant: 'AdminArea:read' } as const) : access;
    return [each, aliasRoute(each, `admin/${path}`, { access: own, tag: 'Admin sign-in' })];
  });
}
