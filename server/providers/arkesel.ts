import { z } from 'zod';
import { fetchJson } from './fetch-json.ts';
import type { SmsSender } from './senders.ts';

export const ARKESEL_URL = 'https://sms.arkesel.com';

export interface ArkeselOptions {
  baseUrl: string;
  apiKey: string;
  senderId: string;
  timeoutMs: number;
}

const acceptedReply = z.object({ status: z.literal('success'), data: z.array(z.unknown()) });
const acceptedRecipient = z.object({ id: z.string() });
const errorReply = z.object({ status: z.literal('error'), message: z.string().catch('') });

export function createArkesel({ baseUrl, apiKey, senderId, timeoutMs }: ArkeselOptions): SmsSender {
  return {
    async send(phone, message) {
      const reply = await fetchJson({
        url: `${baseUrl}/api/v2/sms/send`,
        headers: { 'api-key': apiKey },
        body: { sender: senderId, message, recipients: [phone.replace('+', '')] },
        timeoutMs,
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
      if (reply.status === 422) return { kind: 'rejected', cause };
      const turnedAway = error !== undefined || reply.status === 429 || reply.status === 503;
      return { kind: turnedAway ? 'not_sent' : 'unconfirmed', cause };
    },
  };
}
