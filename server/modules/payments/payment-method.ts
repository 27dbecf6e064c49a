import type { MethodInput } from '#common/api/giving.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/money/currencies.ts';
import { parseGhanaMobile, suggestNetwork, type Network } from '#common/phone.ts';
import { ApiError } from '../../api-error.ts';

export type PaymentMethod =
  | { method: 'mobile_money'; phone: string; network: Network }
  | { method: 'card'; phone: null; network: null };

const NETWORK_BY_NAME = {
  mtn: 'mtn',
  telecel: 'telecel',
  vod: 'telecel',
  at: 'at',
  atl: 'at',
} as const satisfies Record<string, Network>;

export function readMethod(input: MethodInput, currency: Currency): PaymentMethod {
  if (input.kind === 'card') return { method: 'card', phone: null, network: null };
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
  return { method: 'mobile_money', phone, network };
}
