import { z } from 'zod';
import type { Destination, Gateway, GatewayAnswer, GatewayPage } from '../gateway.ts';
import {
  dataReply,
  disputeRow,
  holderRow,
  pageReply,
  refundRow,
  refundRowOf,
  settledRowIn,
  settlementRow,
  subaccountRow,
} from './back-office-replies.ts';
import { callPaystack, type PaystackOptions } from './call-paystack.ts';
import { toSubunits } from './paystack-amounts.ts';

type BackOffice = Omit<
  Gateway,
  | 'openCheckout'
  | 'promptWallet'
  | 'chargeCard'
  | 'submitCode'
  | 'checkCharge'
  | 'verify'
  | 'listTransactions'
  | 'listBanks'
  | 'readWebhook'
  | 'mode'
>;

function bankFields({ bankCode, accountNumber }: Destination): Record<string, string> {
  return { bank_code: bankCode, account_number: accountNumber };
}

/** Paystack's calls for all that comes before and after a charge. */
export function backOfficeCalls(options: PaystackOptions): BackOffice {
  function list<Row>(
    path: string,
    filters: Record<string, string>,
    page: number,
    row: z.ZodType<Row | null>,
  ): Promise<GatewayAnswer<GatewayPage<Row>>> {
    const query = new URLSearchParams({ ...filters, page: String(page), perPage: '100' });
    return callPaystack(options, `${path}?${query.toString()}`, pageReply(row, page));
  }
  const subaccountPath = (code: string): string => `/subaccount/${encodeURIComponent(code)}`;

  return {
    listRefunds: (transaction, page) =>
      list('/refund', { transaction }, page, refundRowOf(transaction)),

    listRecentRefunds: (since, page) =>
      list('/refund', { from: since.toISOString() }, page, refundRow),
    createRefund: ({ reference, amountMinor, currency, note }) =>
      callPaystack(options, '/refund', dataReply(refundRow), {
        transaction: reference,
        amount: toSubunits(amountMinor, currency),
        currency,
        merchant_note: note,
      }),

    getDispute: (id) =>
      callPaystack(options, `/dispute/${encodeURIComponent(id)}`, dataReply(disputeRow)),

    listDisputes: (since, page) =>
      list('/dispute', { from: since.toISOString() }, page, disputeRow),

    listSettlements: (subaccount, since, page) =>
      list('/settlement', { subaccount, from: since.toISOString() }, page, settlementRow),

    listSettledPayments: ({ settlementId, currency }, page) =>
      list(
        `/settlement/${encodeURIComponent(settlementId)}/transactions`,
        {},
        page,
        settledRowIn(currency),
      ),

    resolveAccount: (destination) =>
      callPaystack(
        options,
        `/bank/resolve?${new URLSearchParams(bankFields(destination)).toString()}`,
        dataReply(holderRow),
      ),

    createSubaccount: (name, marker, destination) =>
      callPaystack(options, '/subaccount', dataReply(subaccountRow), {
        ...bankFields(destination),
        business_name: name,
        description: marker,
        // The platform's share, which goes with each charge instead.
        percentage_charge: 0,
      }),

    redirectSubaccount: (code, name, destination) =>
      callPaystack(
        options,
        subaccountPath(code),
        dataReply(subaccountRow),
        { ...bankFields(destination), business_name: name },
        'PUT',
      ),

    getSubaccount: (code) => callPaystack(options, subaccountPath(code), dataReply(subaccountRow)),

    listSubaccounts: (since, page) =>
      list('/subaccount', { from: since.toISOString() }, page, subaccountRow),
  };
}
