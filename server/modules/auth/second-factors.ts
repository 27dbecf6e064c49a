import { Secret, TOTP } from 'otpauth';
import type { LocalContext } from '../../context.ts';
import type { Caller } from '../../http/route.ts';
import { auditAccount, updateAccount } from '../accounts/account-store.ts';
import type { Account } from '../accounts/tables.ts';
import { warnOwner } from '../notifications/notify.ts';
import { digest, unseal } from './secrets.ts';

const RECOVERY_CODES = 10;
const RECOVERY_CODE_LENGTH = 12;

export function newAuthenticator(
  issuer: string,
  label: string,
): { secret: string; otpauth_url: string } {
  const totp = new TOTP({ issuer, label, secret: new Secret({ size: 20 }) });
  return { secret: totp.secret.base32, otpauth_url: totp.toString() };
}

/** Takes an authenticator's code from this half-minute or one beside it, and never one twice. */
export async function spendAppCode(
  tx: LocalContext,
  account: Account,
  sealedSecret: string | null | undefined,
  token: string,
): Promise<boolean> {
  const secret = sealedSecret && unseal(tx.config, sealedSecret);
  if (!secret || !/^\d{6}$/u.test(token)) return false;
  const totp = new TOTP({ secret });
  const timestamp = tx.clock.now().getTime();
  const drift = totp.validate({ token, timestamp, window: 1 });
  if (drift === null) return false;
  const mfaLastStep = totp.counter({ timestamp }) + drift;
  if (mfaLastStep <= (account.mfaLastStep ?? 0)) return false;
  await updateAccount(tx.db, account.id, { mfaLastStep });
  return true;
}

// Not keyed, so that these still work if APP_SECRET is lost. They hold 60 random bits.
function hashRecoveryCode(account: Account, typed: string): string {
  const plain = typed.toUpperCase().replaceAll('O', '0').replace(/[IL]/gu, '1');
  return digest(`${account.id}:${plain}`);
}

/** Replaces an account's recovery codes, and gives the new ones, which are never shown again. */
export async function issueRecoveryCodes(tx: LocalContext, account: Account): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    tx.ids.reference().slice(0, RECOVERY_CODE_LENGTH),
  );
  await updateAccount(tx.db, account.id, {
    recoveryCodeHashes: codes.map((code) => hashRecoveryCode(account, code)),
  });
  return codes.map((code) => code.replace(/.{4}(?!$)/gu, '$&-'));
}

export async function spendRecoveryCode(
  tx: LocalContext,
  account: Account,
  typed: string,
  caller: Caller,
): Promise<boolean> {
  const hash = hashRecoveryCode(account, typed);
  if (!account.recoveryCodeHashes.includes(hash)) return false;
  await updateAccount(tx.db, account.id, {
    recoveryCodeHashes: account.recoveryCodeHashes.filter((each) => each !== hash),
  });
  await auditAccount(tx, account, 'recovery_code_used', caller);
  await warnOwner(tx, account, 'recovery_code_used');
  return true;
}
