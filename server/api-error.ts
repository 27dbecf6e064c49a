import { ERRORS, type ErrorBody, type ErrorCode, type FieldProblem } from '#common/errors.ts';

interface Particulars {
  /** The field at fault, when the catalogue's message says all there is to say about it. */
  field?: string;
  details?: FieldProblem[];
  retryAfterMs?: number;
}

/** A refusal from the catalogue. Thrown inside a transaction, it also undoes the transaction. */
export class ApiError extends Error {
  readonly status: number;
  readonly body: ErrorBody;
  readonly retryAfterMs: number | undefined;

  constructor(code: ErrorCode, { field, details, retryAfterMs }: Particulars = {}) {
    const { status, message } = ERRORS[code];
    const problems = details ?? (field === undefined ? undefined : [{ field, message }]);
    super(problems?.map((each) => `${each.field}: ${each.message}`).join('; ') ?? message);
    this.status = status;
    this.body = { code, message: this.message, details: problems };
    this.retryAfterMs = retryAfterMs;
  }
}
