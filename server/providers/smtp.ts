import { createTransport } from 'nodemailer';
import type { Delivery, MailSender } from './senders.ts';

interface SmtpOptions {
  url: string;
  fromAddress: string;
  timeoutMs: number;
}

interface SmtpError {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

const MAX_CAUSE_LENGTH = 200;
const ENHANCED_STATUS = /^5\d\d[ -]#?(5\.\d{1,3}\.\d{1,3})/u;
/** RFC 3463 and 7505: no such mailbox or domain, a malformed address, or a mailbox that is closed or full. */
const RECIPIENT_STATUS = /^5\.(?:1\.(?:[1-46]|10)|2\.[12])$/u;
const NO_MAILBOX_CODES = [550, 551, 553];
const ABOUT_US = /relay|quota|limit|sender|authenticat|blocked|spam|try again/iu;

function refusesRecipient({ command, responseCode = 0 }: SmtpError, reply: string): boolean {
  if (command !== 'RCPT TO' && command !== 'DATA') return false;
  const status = ENHANCED_STATUS.exec(reply)?.[1];
  if (status) return RECIPIENT_STATUS.test(status);
  return command === 'RCPT TO' && NO_MAILBOX_CODES.includes(responseCode) && !ABOUT_US.test(reply);
}

/** Mail is free and a second copy harmless, so anything short of a refusal of the recipient is retried. */
export function readFailure(error: SmtpError): Delivery {
  // Admins read the cause beside a masked recipient, and servers repeat the address in it.
  const cause = (error.response ?? error.code ?? 'unknown')
    .split(/\s+/u)
    .map((word) => (word.includes('@') ? '(address)' : word))
    .join(' ')
    .slice(0, MAX_CAUSE_LENGTH);
  return { kind: refusesRecipient(error, cause) ? 'rejected' : 'not_sent', cause };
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
