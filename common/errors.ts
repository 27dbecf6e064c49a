/** Every error that the API can answer with. Codes are stable, and the app translates by them. */
export const ERRORS = {
  invalid_request: { status: 400, message: 'The request is not valid.' },
  malformed_request: { status: 400, message: 'The request could not be read.' },
  sign_in_required: { status: 401, message: 'Sign in to do this.' },
  invalid_token: { status: 401, message: 'Invalid or expired token.' },
  invalid_signature: { status: 401, message: 'Invalid signature.' },
  not_found: { status: 404, message: 'There is nothing at this address.' },
  church_not_found: { status: 404, message: 'No such church was found.' },
  gift_not_found: { status: 404, message: 'No such gift was found.' },
  gift_conflict: { status: 409, message: 'A different gift already has this id.' },
  payment_in_progress: { status: 409, message: 'An earlier attempt is still in progress.' },
  body_too_large: { status: 413, message: 'The request body is too large.' },
  unsupported_media_type: { status: 415, message: 'The request body must be JSON.' },
  church_not_approved: { status: 422, message: 'This church cannot receive gifts yet.' },
  offering_type_not_accepted: {
    status: 422,
    message: 'This church does not accept that offering type.',
  },
  wrong_currency: { status: 422, message: 'This church is paid in another currency.' },
  amount_too_small: { status: 422, message: 'The amount is below the smallest gift.' },
  amount_too_large: { status: 422, message: 'The amount is above the largest gift.' },
  total_too_low: { status: 422, message: 'The total shown is less than the sum of the lines.' },
  invalid_phone: { status: 422, message: 'That is not a mobile number that we can use.' },
  invalid_email: { status: 422, message: 'That is not an email address.' },
  method_not_available: { status: 422, message: 'This church cannot be paid that way.' },
  too_many_attempts: { status: 429, message: 'Too many payments went wrong. Try again later.' },
  internal_error: { status: 500, message: 'Something went wrong on our side.' },
  gateway_unavailable: { status: 503, message: 'The payment gateway is not answering.' },
  unavailable: { status: 503, message: 'The service is not ready. Try again shortly.' },
} as const satisfies Record<string, { status: number; message: string }>;

export type ErrorCode = keyof typeof ERRORS;

export interface FieldProblem {
  /** The path to the field in the request, such as `lines.0.amount_minor`. */
  field: string;
  message: string;
}

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  details?: FieldProblem[];
}
