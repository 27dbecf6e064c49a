const MAX_RETRIES = 10;

/** How long to wait before a retry, counted from 0. Null once they are used up. */
export function reconnectDelayMs(retry: number): number | null {
  return retry < MAX_RETRIES ? 500 + 100 * 2 ** retry : null;
}
