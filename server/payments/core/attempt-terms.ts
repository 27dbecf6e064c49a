import type { ChosenMethod } from '#common/payments/api/payments.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { addressKey } from '#server/platform/limits/address-key.ts';
import { CHECKOUT, readMethod, type PaymentMethod } from './payment-method.ts';
import type { Attempt } from './tables/payments.ts';

/** How long after its tap a saved card may still be charged with nobody there. */
const UNATTENDED_FOR_MS = DAY_MS;

/** What a payer's device, or the server on their standing order, asks of a payment. */
export interface PaymentRequest {
  /** Defaults to the current one. A higher number is a tap on Try again. */
  attemptNumber?: number;
  /** Defaults to that of the current attempt. */
  method?: ChosenMethod;
  payerPresent: boolean;
  /** By the device's clock. */
  tappedAt?: Date;
  address: string;
  /** Set if the payer is signed in. Whoever only holds a link can neither use a card nor save one. */
  owner?: { accountId: string; keepMethod: boolean };
  /** The gateway could not say whether an earlier attempt was paid, so no new one may go to it. */
  inDoubt?: boolean;
  /** The payer confirmed it on the phone whose wallet it charges. `address` then stands for that phone. */
  confirmedByPhone?: boolean;
  /** In place of `UNATTENDED_FOR_MS`. */
  unattendedForMs?: number;
}

export type AttemptTerms = PaymentMethod &
  Pick<Attempt, 'addressKey' | 'byOwner' | 'confirmedByPhone' | 'keepFor' | 'unattendedUntil'>;

/** How an attempt is to be paid: as asked, or else like the one before, less its saved card. */
export async function resolveAttemptTerms(
  tx: LocalContext,
  currency: Currency,
  {
    method: asked,
    owner,
    address,
    payerPresent,
    tappedAt,
    confirmedByPhone = false,
    unattendedForMs = UNATTENDED_FOR_MS,
  }: PaymentRequest,
  before: PaymentMethod & { byOwner?: boolean } = CHECKOUT,
): Promise<AttemptTerms> {
  const now = tx.clock.now();
  const { method, phone, network } = before;
  const chosen = asked
    ? await readMethod(tx, asked, currency, owner?.accountId)
    : { method, phone, network, savedCardId: null };
  const since = tappedAt && tappedAt < now && !payerPresent ? tappedAt : now;
  return {
    ...chosen,
    confirmedByPhone,
    addressKey: addressKey(tx.config, address),
    byOwner: owner !== undefined || (!asked && before.byOwner === true),
    keepFor: owner?.keepMethod ? owner.accountId : null,
    unattendedUntil: chosen.savedCardId === null ? null : addMs(since, unattendedForMs),
  };
}
