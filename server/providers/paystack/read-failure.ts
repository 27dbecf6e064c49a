import type { Reason } from '#common/payments/status.ts';
import type { Progress } from '../gateway.ts';

/** The first that fits decides, so an expired card is no time-out and a bank's trouble no wrong code. */
const REASONS_BY_WORDS: [RegExp, Reason][] = [
  [/insufficient|low.balance|not enough/iu, 'insufficient_funds'],
  [/expired card|card (?:has |is )?expired/iu, 'card_expired'],
  [/do not honou?r|cancell?ation|refer to card issuer|pick ?up card/iu, 'declined'],
  [
    /otp related error|processing error|error occurred while processing|malfunction|inoperative|unavailable|invalid (?:merchant|response)|reenter/iu,
    'bank_unavailable',
  ],
  [/timed?.?out|expired|not completed|in time/iu, 'timed_out'],
  [/\b(?:otp|voucher|token)\b/iu, 'wrong_code'],
];

interface FailureWords {
  status: string;
  message?: string | null;
  gateway_response?: string | null;
  gateway_response_code?: string | null;
}

function reasonIn(words: string): Reason | undefined {
  return REASONS_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1];
}

/** Why a transaction failed: by Paystack's code for it, else by its words. Undefined if it has not failed. */
export function readFailure(reply: FailureWords): Progress | undefined {
  const text = [reply.message, reply.gateway_response].filter(Boolean).join('. ') || null;
  if (reply.status === 'timeout') return { state: 'failed', reason: 'timed_out', text };
  if (reply.status !== 'failed') return undefined;
  const code = reply.gateway_response_code?.replaceAll('_', ' ') ?? '';
  return { state: 'failed', reason: reasonIn(code) ?? reasonIn(text ?? '') ?? 'declined', text };
}
