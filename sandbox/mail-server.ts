import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import type { World } from './world.ts';

/** Invented: the sandbox has no mailbox of this name, at any domain. */
const NO_SUCH_MAILBOX = 'nobody@';

export interface MailServer {
  url: string;
  close(): Promise<void>;
}

async function keep(world: World, raw: Promise<Buffer>, recipients: string[]): Promise<void> {
  const { from, subject = '', text = '', html = '' } = await PostalMime.parse(await raw);
  const sender = `${from?.name ?? ''} <${from?.address ?? ''}>`;
  const at = world.now().toISOString();
  for (const to of recipients) {
    world.mail.push({ id: randomUUID(), from: sender, to, subject, text, html, at });
  }
}

export async function startMailServer(world: World): Promise<MailServer> {
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const unknown = Object.assign(new Error('No such mailbox'), { responseCode: 550 });
      done(address.startsWith(NO_SUCH_MAILBOX) ? unknown : undefined);
    },
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map((recipient) => recipient.address);
      keep(world, buffer(stream), recipients).then(() => done(), done);
    },
  });
  // A client that hangs up is no reason to stop.
  smtp.on('error', () => undefined);
  const socket = smtp.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  return {
    url: `smtp://127.0.0.1:${(socket.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        smtp.close(() => resolve());
      }),
  };
}
