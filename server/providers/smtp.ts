import { createTransport } from 'nodemailer';
import type { Delivery, MailSender } from './senders.ts';

export interface SmtpOptions {
  url: string;
  fromAddress: string;
  timeoutMs: number;
}

interface SmtpError {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** Mail is free and a second copy harmless, so anything short of a final refusal is retried. */
function readFailure({ code = 'unknown', command, responseCode = 0 }: SmtpError): Delivery {
  const final = responseCode >= 500 && (command === 'RCPT TO' || command === 'DATA');
  return { kind: final ? 'rejected' : 'not_sent', cause: `${code} ${responseCode || ''}`.trim() };
}

export function createSmtp({ url, fromAddress, timeoutMs }: SmtpOptions): MailSender {
  const withTimeouts = new URL(url);
  for (const name of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!withTimeouts.searchParams.has(name)) withTimeouts.searchParams.set(name, `${timeoutMs}`);
  }
  const transport = createTransport(withTimeouts.href);
  return {
    async send({ to, senderName, subject, text, html }) {
      try {
        const from = { name: senderName, address: fromAddress };
        const sent = await transport.sendMail({ from, to, subject, text, html });
        return { kind: 'sent', providerId: sent.messageId };
      } catch (error) {
        return readFailure(error as SmtpError);
      }
    },
  };
}
