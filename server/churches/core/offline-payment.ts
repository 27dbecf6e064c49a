import type { ChurchWallet } from '#common/churches/api/church-fields.ts';
import { MOBILE_MONEY_CURRENCY } from '#common/platform/money/currencies.ts';
import type { Config } from '#server/platform/context.ts';
import type { Church } from './tables/churches.ts';

/** Null where dialling could not pay this church. */
export function ussdCodeFor({ ussd }: Config, { currency }: Church): string | null {
  return ussd && currency === MOBILE_MONEY_CURRENCY ? ussd.code : null;
}

export function showOfflinePayment(
  config: Config,
  church: Church,
): { number: number; ussd_code: string | null; wallet: ChurchWallet | null } {
  return { number: church.number, ussd_code: ussdCodeFor(config, church), wallet: church.wallet };
}
