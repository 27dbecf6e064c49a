import { listSavedMethods } from '#common/giving/api/member.ts';
import type { PlanMethod } from '#common/giving/api/recurring.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/platform/money/currencies.ts';
import { NETWORK_NAMES } from '#common/platform/phone.ts';
import { api, cached } from '#src/lib/api.ts';
import { useQueryState, type QueryState } from '#src/lib/use-query-state.ts';

const { useSavedMethodsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    savedMethods: build.query(cached(() => ({ call: listSavedMethods, query: {} }), 'giving')),
  }),
});

export function useSavedMethods(): QueryState<CallOutput<typeof listSavedMethods>> {
  return useQueryState(useSavedMethodsQuery());
}

export function nameOfMethod(saved: SavedMethod): string {
  return saved.kind === 'card'
    ? saved.label
    : `${NETWORK_NAMES[saved.network]} ${maskPhone(saved.phone)}`;
}

export function expiryOf({ exp_month, exp_year }: SavedMethod & { kind: 'card' }): string {
  return `${String(exp_month).padStart(2, '0')}/${exp_year}`;
}

/** Whether it can pay a church that is paid in a currency. */
export function canPay(saved: SavedMethod, currency: Currency): boolean {
  return saved.kind === 'card' ? !saved.expired : currency === MOBILE_MONEY_CURRENCY;
}

/** A saved method as a gift names it. */
export function payWith(saved: SavedMethod): { method: PlanMethod; cardLabel?: string } {
  return saved.kind === 'card'
    ? { method: { kind: 'saved_card', card_id: saved._id }, cardLabel: saved.label }
    : { method: { kind: 'mobile_money', phone: saved.phone, network: saved.network } };
}
