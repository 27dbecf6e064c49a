import type { TokenCheck } from '#common/identity/api/user.ts';
import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';

/** From the warning to the sign-out. */
export const COUNTDOWN_MS = 60 * SECOND_MS;

// In localStorage, so that all tabs share it. The variable serves where that is forbidden.
let inThisTab = 0;

export function noteActivity(): void {
  inThisTab = Date.now();
  writeStored('local', 'active', inThisTab);
}

export function idleForMs(): number {
  const last = Math.max(inThisTab, Number(readStored('local', 'active')));
  if (last === 0 || last > Date.now()) noteActivity();
  return last === 0 ? 0 : Math.max(Date.now() - last, 0);
}

/** Whether the session's time on a member's screens ran out while the app was closed. Anyone may have the phone now. */
export function hasLapsed(check: TokenCheck | null): boolean {
  return (
    check?.session.keep_signed_in === false &&
    idleForMs() >= check.settings.security_settings.idle_timeout * MINUTE_MS + COUNTDOWN_MS
  );
}
