import {
  ERRORS,
  type ErrorBody,
  type ErrorCode,
  type FieldProblem,
} from '#common/platform/errors.ts';

interface Particulars {
  /** The field at fault, when the catalogue's message says all there is to say about it. */
  field?: string;
  details?: FieldProblem[];
  retryAfterMs?: number;
  /** The app's page to which a browser that followed a link here goes on. */
  page?: string;
}

/** A refusal from the catalogue. Thrown inside a transaction, it also undoes the transaction. */
export class ApiError extends Error {
  readonly status: number;
  readonly body: ErrorBody;
  readonly retryAfterMs: number | undefined;
  readonly page: string | undefined;

  constructor(code: ErrorCode, { field, details, retryAfterMs, page }: Particulars = {}) {
    const { status, message } = ERRORS[code];
    const problems = details ?? (field === undefined ? undefined : [{ field, message }]);
    super(problems?.map((each) => `${each.field}: ${each.message}`).join('; ') ?? message);
    this.status = status;
    this.body = { code, message: this.message, details: problems };
    this.retryAfterMs = retryAfterMs;
    this.page = page;
  }
}

/** For `catch`, where a refusal is an answer like any other. Anything else is thrown on. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof ApiError)) throw error;
}

/** For `catch`, where the real reason for a refusal must not be told. */
export function refuseAs(code: ErrorCode, particulars?: Particulars): (error: unknown) => never {
  return (error) => {
    throw error instanceof ApiError ? new ApiError(code, particulars) : error;
  };
}
