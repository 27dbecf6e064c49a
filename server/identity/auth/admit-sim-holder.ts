import type { login } from '#common/identity/api/auth.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { methodsOf } from '#server/payments/core/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Caller } from '#server/platform/principal.ts';
import { readRights } from '../core/read-rights.ts';
import type { Account, Session } from '../core/tables/accounts.ts';
import { isDeviceOf, rememberDevice } from './known-devices.ts';
import { askForMfaToSignIn } from './request-second-factor.ts';
import { startSession } from './sessions.ts';
import { proofsOf } from './verify-owner.ts';

/**
 * Being known on a device is not enough for staff, who share the office's computer. Nor is it for
 * a saved card, which needs no PIN: whoever picks up the phone has its SIM too.
 */
async function mustAlwaysConfirm(db: Db, account: Account): Promise<boolean> {
  const { userType, roles, specialAllow } = await readRights(db, account);
  const isStaff = userType !== 'member' || roles.length > 0 || specialAllow.length > 0;
  const hasCard = (await methodsOf(db, account.id)).some(({ card }) => card !== null);
  return (isStaff || hasCard) && (await proofsOf(db, account)).length > 0;
}

/**
 * Signs in someone who has proved only that they hold an account's SIM, which may have been swapped
 * or reissued. Unless the device has proved more before, the session is locked.
 */
export async function admitSimHolder(
  tx: LocalContext,
  account: Account,
  device: { device_secret?: string; keep_signed_in: boolean },
  caller: Caller,
  lockedAfter: NonNullable<Session['lockedAfter']>,
): Promise<CallOutput<typeof login>> {
  const { device_secret: secret, keep_signed_in: keepSignedIn } = device;
  if (account.mfaMethod !== null)
    return askForMfaToSignIn(tx, account, keepSignedIn, caller, 'sms');
  if (!(await isDeviceOf(tx.db, account.id, secret)) || (await mustAlwaysConfirm(tx.db, account)))
    return startSession(tx, account, caller, keepSignedIn, { lockedAfter });
  await rememberDevice(tx, account.id, secret);
  return startSession(tx, account, caller, keepSignedIn, { deviceSecret: secret });
}
