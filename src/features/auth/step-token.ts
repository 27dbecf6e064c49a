import { useEffect, useState } from 'react';
import type { MfaAsked } from '#common/api/auth.ts';
import { deleteKeys, readKeys, writeKeys } from '#src/offline/key-store.ts';

const NAMES = [
  'mfaAccessToken',
  'confirmPhoneToken',
  'confirmAccountToken',
  'passwordResetToken',
  'mfaPasswordResetToken',
  'mfaDeactivationToken',
] as const;
export type StepName = (typeof NAMES)[number];

export interface StepDetails extends Partial<MfaAsked> {
  /** An authenticator that is being set up. */
  secret?: string;
  otpauth_url?: string;
  /** Whom a reset was asked for, to send its code again. */
  username?: string;
  /** A new account that also gave a phone number. */
  hasPhone?: boolean;
}

export interface Step extends StepDetails {
  token: string;
}

export function clearSteps(): Promise<void> {
  return deleteKeys([...NAMES, 'confirmPhoneTimestamp', 'stepDetails']);
}

/** Keeps a step's token, and no other, so that it survives a trip to the messages app. */
export async function keepStep(
  name: StepName,
  token: string,
  details: StepDetails = {},
): Promise<void> {
  const { mfa_method, sent_to, secret, otpauth_url, username, hasPhone } = details;
  await clearSteps();
  const entries: [string, unknown][] = [
    [name, token],
    ['stepDetails', { mfa_method, sent_to, secret, otpauth_url, username, hasPhone }],
  ];
  if (name === 'confirmPhoneToken') entries.push(['confirmPhoneTimestamp', Date.now()]);
  await writeKeys(entries);
}

/** Undefined while it is being read, and null if there is none. */
export function useStep(name: StepName): [Step | null | undefined, (step: Step | null) => void] {
  const [step, setStep] = useState<Step | null>();
  useEffect(() => {
    readKeys([name, 'stepDetails']).then(
      ([token, details]) =>
        setStep(typeof token === 'string' ? { ...(details as StepDetails), token } : null),
      () => setStep(null),
    );
  }, [name]);
  return [step, setStep];
}
