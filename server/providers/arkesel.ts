import { z } from 'zod';
import { fetchJson, type JsonReply } from './fetch-json.ts';
import type { SmsReport, SmsSender } from './senders.ts';

export const ARKESEL_URL = 'https://sms.arkesel.com';

interface ArkeselOptions {
  baseUrl: string;
  apiKey: string;
  senderId: string;
  timeoutMs: number;
}

const acceptedReply = z.object({ status: z.literal('success'), data: z.array(z.unknown()) });
const acceptedRecipient = z.object({ id: z.string() });
const errorReply = z.object({ status: z.literal('error'), message: z.string().catch('') });

const reportsReply = z.object({
  data: z.record(z.string(), z.object({ status: z.string() }).catch({ status: '' })),
});
const decimal = z
  .string()
  .regex(/^-?\d+(?:\.\d+)?$/u)
  .transform(Number);
const balanceReply = z.object({
  data: z.object({
    sms_balance: z.union([z.number(), decimal]),
    main_balance: z
      .string()
      .transform((text) => text.replace(/^GHS|[\s,]/gu, ''))
      .pipe(decimal)
      .catch(0),
  }),
});

/** Above the 0.035 that one account was seen to pay, so that a wallet is never thought to last longer than it does. */
const CEDIS_PER_PAGE = 0.05;

const REPORTS: Partial<Record<string, SmsReport>> = {
  DELIVERED: 'delivered',
  NOT_DELIVERED: 'undelivered',
  PROHIBITED: 'undelivered',
  EXPIRED: 'undelivered',
  'PENDING APPROVAL': 'unapproved',
};

export function createArkesel({ baseUrl, apiKey, senderId, timeoutMs }: ArkeselOptions): SmsSender {
  const call = (path: string, body?: object): Promise<JsonReply> =>
    fetchJson({
      url: `${baseUrl}/api/v2/${path}`,
      headers: { 'api-key': apiKey },
      body,
      timeoutMs,
    });
  const read = async (path: string, body?: object): Promise<unknown> => {
    const reply = await call(path, body);
    return reply.kind === 'answered' ? reply.body : undefined;
  };
  return {
    async reports(providerIds) {
      const reply = reportsReply.safeParse(
        await read('sms/message-reports', { msg_ids: providerIds }),
      );
      const reports = new Map<string, SmsReport>();
      for (const [id, { status }] of Object.entries(reply.data?.data ?? {})) {
        const report = REPORTS[status.toUpperCase()];
        if (report) reports.set(id, report);
      }
      return reports;
    },

    async balance() {
      const left = balanceReply.safeParse(await read('clients/balance-details')).data?.data;
      // An account pays with SMS units, or with the money in its wallet.
      return left ? Math.floor(left.sms_balance + left.main_balance / CEDIS_PER_PAGE) : null;
    },

    async send(phone, message) {
      const reply = await call('sms/send', {
        sender: senderId,
        message,
        recipients: [phone.replace('+', '')],
      });
      if (reply.kind === 'unreachable') return { kind: 'not_sent', cause: reply.cause };
      if (reply.kind === 'no_answer') return { kind: 'unconfirmed', cause: reply.cause };

      const accepted = acceptedReply.safeParse(reply.body).data;
      if (accepted) {
        // A 200 also lists the numbers that were turned down, in place of an id.
        const recipient = accepted.data
          .map((row) => acceptedRecipient.safeParse(row).data)
          .find(Boolean);
        return recipient
          ? { kind: 'sent', providerId: recipient.id }
          : { kind: 'rejected', cause: 'Invalid number' };
      }

      const error = errorReply.safeParse(reply.body).data;
      const cause = `${reply.status} ${error?.message ?? ''}`.trim();
      if (reply.status === 422 && !/sender/iu.test(cause)) return { kind: 'rejected', cause };
      // "Insufficient balance or invalid coverage!" does not say which.
      if (reply.status === 402) return { kind: 'not_sent', cause, mayBeRecipient: true };
      const turnedAway = error !== undefined || reply.status === 429 || reply.status === 503;
      return { kind: turnedAway ? 'not_sent' : 'unconfirmed', cause };
    },
  };
}
