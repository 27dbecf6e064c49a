import type { z } from 'zod';
import type { Gate } from '#common/identity/access/gates.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { ErrorCode } from '../errors.ts';

/** A token that is not a session's is good for one of these, and nothing else. */
export type TokenPurpose =
  | 'confirm_email'
  | 'confirm_phone'
  | 'code_sign_in'
  | 'reset_request'
  | 'password_reset'
  | 'invitation'
  | 'mfa_enroll'
  | 'mfa_sign_in'
  | 'mfa_reset'
  | 'mfa_change'
  | 'mfa_codes_kept'
  | 'mfa_payout';

/**
 * Who may make a call.
 * - `anyone`: no token is needed, but a dead one is refused.
 * - `gateway`: the body must carry the payment gateway's signature.
 * - `ussd_provider`: the `secret` in the path must be the installation's.
 * - `signed_in`: any account.
 * - `grant`: an account that holds it, for the `id` in the path if there is one. With `narrowed`,
 *   holding it for anything is enough to get in, and the handler leaves out the rest.
 * - `token`: the bearer is a token for one of these purposes.
 */
export type Access =
  | 'anyone'
  | 'gateway'
  | 'ussd_provider'
  | 'signed_in'
  | { grant: Grant | `${'Member' | 'Admin'}Area:read`; narrowed?: true }
  | { token: readonly TokenPurpose[] };

/**
 * One call of the API. The server validates with it, the OpenAPI file is made from it, and the
 * app imports it as a type alone, so that zod stays out of the bundle.
 */
export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Under the API's base, with `:name` for each of `params`. */
  path: string;
  access: Access;
  /** The gates that do not stop a signed-in caller. Calls open to anyone have no gates, unless this is set. */
  passes?: readonly Gate[];
  /** A locked session, which has proved only a SIM, may make it. Otherwise it is refused, or is a guest where anyone may call. */
  openWhileLocked?: true;
  /** Answers 503 during maintenance to guests too. */
  pausesForMaintenance?: true;
  /** It also takes its body as a multipart form, with files in `field`, and one more in `single`. */
  files?: {
    field: string;
    most: number;
    single?: string;
    /** In place of the usual limit on a file's size. */
    limit?: { bytes: number; error: ErrorCode };
  };
  /** In place of the usual limit on a JSON body. */
  bodyLimitBytes?: number;
  /** Asked for another `format`, it answers with a file in place of its `response`. */
  alsoAsFile?: true;
  /** Its file is a stored picture. A page asks for many at once, so they do not take turns. */
  isPicture?: true;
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

/** A provider makes it, with a proof of its own in place of a token. */
export function isWebhook({ access }: Call): boolean {
  return access === 'gateway' || access === 'ussd_provider';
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
