import { ApiError } from '../api-error.ts';
import { digest } from '../tokens.ts';

/** jsonb does not keep the order of keys. */
function inKeyOrder(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A record's version is a digest of what a form can change in it, so no writer has to count. */
export function versionOf(editable: object): string {
  return digest(JSON.stringify(editable, inKeyOrder)).slice(0, 16);
}

/** Call with the record locked. */
export function assertVersion(sent: string, editable: object): void {
  if (sent !== versionOf(editable)) throw new ApiError('stale_edit');
}
