import { Secret, TOTP } from 'otpauth';
import type { LocalContext } from '#server/platform/context.ts';
import { unseal } from '#server/platform/keys.ts';
import type { Caller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { auditAccount, updateAccount } from '../core/account-store.ts';
import { sendSecurityAlert } from '../core/notify.ts';
import type { Account } from '../core/tables/accounts.ts';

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

export function withoutSpacing(typed: string): string {
  return typed.replace(/[\s-]/gu, '');
}

export function looksLikeRecoveryCode(typed: string): boolean {
  return withoutSpacing(typed).length === RECOVERY_CODE_LENGTH;
}

// Not keyed, so that these still work if APP_SECRET is lost. They hold 60 random bits.
export function hashRecoveryCode(account: Account, typed: string): string {
  const plain = withoutSpacing(typed).toUpperCase().replaceAll('O', '0').replace(/[IL]/gu, '1');
  return digest(`${account.id}:${plain}`);
}

export function newRecoveryCodes({ ids }: LocalContext): string[] {
  return Array.from({ length: RECOVERY_CODES }, () =>
    ids
      .reference()
      .slice(0, RECOVERY_CODE_LENGTH)
      .replace(/.{4}(?!$)/gu, '$&-'),
  );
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
  await sendSecurityAlert(tx, account, 'recovery_code_used');
  return true;
}
