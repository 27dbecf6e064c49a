import type { z } from 'zod';
import type { ErrorCode } from '../errors.ts';

/**
 * Who may make a call.
 * - `anyone`: no token is needed, but a dead one is refused.
 * - `gateway`: the body must carry the payment gateway's signature.
 */
export type Access = 'anyone' | 'gateway';

/**
 * One call of the API. The server validates with it, the OpenAPI file is made from it, and the
 * app imports it as a type alone, so that zod stays out of the bundle.
 */
export interface Call {
  method: 'GET' | 'POST';
  /** Under the API's base, with `:name` for each of `params`. */
  path: string;
  access: Access;
  tag: string;
  summary: string;
  description?: string;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  response: z.ZodType;
  /** The refusals particular to this call. */
  errors?: readonly ErrorCode[];
}

export function defineCall<const C extends Call>(call: C): C {
  return call;
}

type Part = 'params' | 'query' | 'body';

/** What a caller sends. */
export type CallInput<C extends Call> = {
  [P in Part as C[P] extends z.ZodType ? P : never]: z.input<C[P]>;
};

/** What a handler receives, once it has been validated. */
export type ParsedInput<C extends Call> = {
  [P in Part]: C[P] extends z.ZodType ? z.output<C[P]> : undefined;
};

export type CallOutput<C extends Call> = z.output<C['response']>;
