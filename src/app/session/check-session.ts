import { check as checkCall } from '#common/identity/api/auth.ts';
import { session } from '#src/offline/current-session.ts';
import { request } from '#src/offline/request.ts';
import { changeSession } from '#src/offline/session.ts';
import { afterTokenCheck } from '../guards.ts';

let latest = 0;

/** Asks who we are and what we may do. The screen does not wait for the answer. */
export async function checkSession(): Promise<void> {
  const asked = session.get();
  if (!asked) return;
  const turn = (latest += 1);
  const outcome = await request({ call: checkCall });
  await changeSession((current) => {
    if (turn !== latest || current?.check.session._id !== asked.session._id) return undefined;
    const check = afterTokenCheck(current.check, outcome);
    if (JSON.stringify(check) === JSON.stringify(current.check)) return undefined;
    return check && { ...current, check };
  }).catch(() => undefined);
}
