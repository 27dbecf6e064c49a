import { expect, test } from 'vitest';
import { readFailure } from './read-failure.ts';

test.each([
  ['Expired card', undefined, 'card_expired'],
  ['An OTP related error has occurred, please contact support', 'unknown', 'bank_unavailable'],
  ['Incorrect OTP', undefined, 'wrong_code'],
  ['The request has expired', undefined, 'timed_out'],
  ['Declined', 'insufficient_funds', 'insufficient_funds'],
  ['Token not generated in time', 'do_not_honor', 'declined'],
  ['Declined', 'processing_error', 'bank_unavailable'],
  ['Some new words', 'some_new_code', 'declined'],
])('"%s" with the code %s is read as %s', (gateway_response, gateway_response_code, reason) => {
  expect(readFailure({ status: 'failed', gateway_response, gateway_response_code })).toMatchObject({
    reason,
  });
});
