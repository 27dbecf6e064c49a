import type { ChosenMethod } from '#common/payments/api/payments.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/platform/money/currencies.ts';
import { parseGhanaMobile, suggestNetwork, type Network } from '#common/platform/phone.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { getUsableCard } from './saved-methods.ts';
import type { Attempt } from './tables/payments.ts';

export type PaymentMethod = Pick<Attempt, 'method' | 'phone' | 'network' | 'savedCardId'>;

export const CHECKOUT: PaymentMethod = {
  method: 'card',
  phone: null,
  network: null,
  savedCardId: null,
};

const NETWORK_BY_NAME = {
  mtn: 'mtn',
  telecel: 'telecel',
  vod: 'telecel',
  at: 'at',
  atl: 'at',
} as const satisfies Record<string, Network>;

/** `accountId` is whoever is signed in. Nobody else can use their saved card. */
export async function readMethod(
  ctx: LocalContext,
  input: ChosenMethod,
  currency: Currency,
  accountId: string | undefined,
): Promise<PaymentMethod> {
  if (input.kind === 'card') return CHECKOUT;
  if (input.kind === 'saved_card') {
    if (accountId === undefined) throw new ApiError('sign_in_required', { field: 'method.kind' });
    return { ...CHECKOUT, savedCardId: (await getUsableCard(ctx, accountId, input.card_id)).id };
  }
  if (currency !== MOBILE_MONEY_CURRENCY) {
    throw new ApiError('method_not_available', { field: 'method.kind' });
  }
  const phone = parseGhanaMobile(input.phone);
  if (!phone) throw new ApiError('invalid_phone', { field: 'method.phone' });
  const network = input.network ? NETWORK_BY_NAME[input.network] : suggestNetwork(phone);
  if (!network) {
    const details = [{ field: 'method.network', message: 'Is needed for this number' }];
    throw new ApiError('invalid_request', { details });
  }
  return { method: 'mobile_money', phone, network, savedCardId: null };
}
