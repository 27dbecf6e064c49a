import { createHmac, timingSafeEqual } from 'node:crypto';
import { toNationalGhana, type Network } from '#common/platform/phone.ts';
import { isLiveKey } from '#server/platform/environment.ts';
import { parseJson } from '../fetch-json.ts';
import type { Charge, Gateway, GatewayBank } from '../gateway.ts';
import { backOfficeCalls } from './back-office.ts';
import { callPaystack, type PaystackOptions } from './call-paystack.ts';
import { toSubunits } from './paystack-amounts.ts';
import {
  banksReply,
  cardChargeReply,
  chargeReply,
  checkoutReply,
  transactionsReply,
  verifyReply,
  webhookEvent,
} from './read-replies.ts';

export const PAYSTACK_URL = 'https://api.paystack.co';

const PROVIDER_CODES: Record<Network, string> = { mtn: 'mtn', telecel: 'vod', at: 'atl' };
const MAX_PAGES = 50;

function chargeFields(charge: Charge, metadata: object = {}): Record<string, unknown> {
  const { currency, platformShareMinor } = charge;
  return {
    reference: charge.reference,
    email: charge.email,
    amount: toSubunits(charge.amountMinor, currency),
    currency,
    subaccount: charge.subaccountCode,
    bearer: 'subaccount',
    metadata: JSON.stringify({ ...metadata, offertory: charge.record }),
    transaction_charge:
      platformShareMinor > 0 ? toSubunits(platformShareMinor, currency) : undefined,
  };
}

function isSigned(secretKey: string, body: Buffer, signature: unknown): boolean {
  if (typeof signature !== 'string' || !/^[\da-f]{128}$/iu.test(signature)) return false;
  const expected = createHmac('sha512', secretKey).update(body).digest();
  return timingSafeEqual(expected, Buffer.from(signature, 'hex'));
}

export function createPaystack(options: PaystackOptions): Gateway {
  const keyMode = isLiveKey(options.secretKey) ? 'live' : 'test';
  return {
    mode: keyMode === 'live' || options.baseUrl === PAYSTACK_URL ? keyMode : 'sandbox',
    openCheckout: (charge, returnUrl) =>
      callPaystack(options, '/transaction/initialize', checkoutReply, {
        ...chargeFields(charge, { cancel_action: returnUrl }),
        callback_url: returnUrl,
        // Wallets too: the checkout is where givers go when direct prompts are over their limit.
        channels: ['card', 'mobile_money'],
      }),

    promptWallet: (charge, phone, network) =>
      callPaystack(options, '/charge', chargeReply, {
        ...chargeFields(charge),
        mobile_money: { phone: toNationalGhana(phone), provider: PROVIDER_CODES[network] },
      }),

    chargeCard: (charge, token, returnUrl) =>
      callPaystack(options, '/transaction/charge_authorization', cardChargeReply, {
        ...chargeFields(charge),
        authorization_code: token,
        callback_url: returnUrl,
      }),

    submitCode: (reference, otp) =>
      callPaystack(options, '/charge/submit_otp', chargeReply, { reference, otp }),

    checkCharge: (reference) =>
      callPaystack(options, `/charge/${encodeURIComponent(reference)}`, chargeReply),

    async verify(reference) {
      const path = `/transaction/verify/${encodeURIComponent(reference)}`;
      const answer = await callPaystack(options, path, verifyReply);
      return answer.kind === 'ok' ? { kind: 'ok', value: { ...answer.value, reference } } : answer;
    },

    listTransactions(since, cursor, { onlyFailed } = { onlyFailed: false }) {
      const query = `from=${since.toISOString()}&perPage=100&use_cursor=true${onlyFailed ? '&status=failed' : ''}`;
      const path = `/transaction?${query}${cursor === null ? '' : `&${cursor}`}`;
      return callPaystack(options, path, transactionsReply);
    },

    ...backOfficeCalls(options),

    async listBanks(currency) {
      const banks: GatewayBank[] = [];
      const query = new URLSearchParams({ currency, use_cursor: 'true', perPage: '100' });
      for (let page = 1; page <= MAX_PAGES; page += 1) {
        const answer = await callPaystack(options, `/bank?${query.toString()}`, banksReply);
        if (answer.kind !== 'ok') return answer;
        banks.push(...answer.value.banks);
        if (answer.value.next === null) break;
        query.set('next', answer.value.next);
      }
      return { kind: 'ok', value: banks };
    },

    readWebhook: (body, headers) =>
      isSigned(options.secretKey, body, headers['x-paystack-signature'])
        ? webhookEvent.parse(parseJson(body.toString()))
        : null,
  };
}
