import { useEffect, useRef, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import type { MfaAsked, ResetAllowed } from '#common/identity/api/auth.ts';
import type { SignedIn } from '#common/identity/api/user.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { deleteKeys, readKeys, writeKeys } from '#src/offline/key-store.ts';

const NAMES = [
  'mfaAccessToken',
  'confirmPhoneToken',
  'confirmAccountToken',
  'passwordResetToken',
  'mfaPasswordResetToken',
  'mfaDeactivationToken',
  'signInCodeToken',
  'lockedSessionToken',
] as const;
export type StepName = (typeof NAMES)[number];

interface StepDetails extends Partial<MfaAsked> {
  /** An authenticator that is being set up. */
  secret?: string;
  otpauth_url?: string;
  /** Whom a reset or a sign-in code was asked for, to send its code again. */
  username?: string;
  /** When a sign-in code was asked for, by the device's clock. */
  sentAt?: number;
  /** A session that is locked. The app stays a guest until it has been opened. */
  held?: SignedIn;
  /** A new account that also gave a phone number. */
  hasPhone?: boolean;
  /** What a reset by SMS will cost. */
  removes?: ResetAllowed['removes'];
  asks_fact?: boolean;
  /** Recovery codes that are not in force until their owner has kept them. */
  codes?: string[];
}

/** What was typed to register, but for the password. */
export interface RegistrationDraft {
  kind: 'member' | 'church';
  name: string;
  phone: string;
  email: string;
  church_id: PublicChurch | null;
  church_name: string;
  consent: boolean;
  keep_signed_in: boolean;
}

export interface Step extends StepDetails {
  token: string;
}

const STEP_KEYS = [...NAMES, 'confirmPhoneTimestamp', 'stepDetails'];

export function clearSteps(): Promise<void> {
  return deleteKeys([...STEP_KEYS, 'registration']);
}

export function keepRegistration(draft: RegistrationDraft): Promise<void> {
  return writeKeys([['registration', { draft, until: Date.now() + DAY_MS }]]);
}

interface OpenRegistration {
  draft: RegistrationDraft;
  /** The page that takes its code. */
  path: string;
}

async function readRegistration(): Promise<OpenRegistration | null> {
  const [kept, byMail, bySms] = await readKeys([
    'registration',
    'confirmAccountToken',
    'confirmPhoneToken',
  ]);
  const { draft, until = 0 } = (kept ?? {}) as { draft?: RegistrationDraft; until?: number };
  if (!draft || until < Date.now() || !(byMail ?? bySms)) return null;
  return { draft, path: byMail ? '/auth/register/confirm-email' : '/auth/verify-phone' };
}

/** The registration that waits for its code on this device. Undefined while it is being read. */
export function useOpenRegistration(): OpenRegistration | null | undefined {
  const [open, setOpen] = useState<OpenRegistration | null>();
  useEffect(() => void readRegistration().then(setOpen), []);
  return open;
}

/** Keeps a step's token, and no other, so that it survives a trip to the messages app. */
export async function saveStep(
  name: StepName,
  token: string,
  details: StepDetails = {},
): Promise<void> {
  const { mfa_method, sent_to, secret, otpauth_url, username, hasPhone, removes, codes } = details;
  const { sentAt, held, asks_fact } = details;
  await deleteKeys(STEP_KEYS);
  const entries: [string, unknown][] = [
    [name, token],
    [
      'stepDetails',
      {
        mfa_method,
        sent_to,
        secret,
        otpauth_url,
        username,
        hasPhone,
        removes,
        codes,
        sentAt,
        held,
        asks_fact,
      },
    ],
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

/** Acts once on the token in a mailed link. Gives whether the address has one. */
export function useLinkToken(act: (token: string) => unknown): boolean {
  const token = useSearchParams()[0].get('token');
  const used = useRef<string>(null);
  useEffect(() => {
    if (token === null || used.current === token) return;
    used.current = token;
    act(token.replace(/[^\w-]/gu, '') || '-');
  });
  return token !== null;
}
