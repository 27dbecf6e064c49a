import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import type { World } from './world.ts';

/** Invented: the sandbox has no mailbox of this name, at any domain. */
const NO_SUCH_MAILBOX = 'nobody@';

const HANG_POLL_MS = 50;

/** Quotas are refused once the mail has been read. */
const QUOTA_REPLIES: Partial<Record<string, [number, string]>> = {
  daily_quota: [550, '5.4.5 Daily user sending quota exceeded.'],
  relay_quota: [552, 'Message would take you over your relay quota of 500'],
};

function refusal(responseCode: number, text: string): Error {
  return Object.assign(new Error(text), { responseCode });
}

interface MailServer {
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
  let closed = false;
  const hangs = (): boolean => world.controls.mailServer === 'hang' && !closed;
  async function greet(done: () => void): Promise<void> {
    while (hangs()) await sleep(HANG_POLL_MS);
    done();
  }
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: (_session, done) => void greet(done),
    onRcptTo({ address }, _session, done) {
      if (world.controls.mailServer === 'relay_denied')
        done(refusal(554, `5.7.1 <${address}>: Relay access denied`));
      else done(address.startsWith(NO_SUCH_MAILBOX) ? refusal(550, 'No such mailbox') : undefined);
    },
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map((recipient) => recipient.address);
      const quota = QUOTA_REPLIES[world.controls.mailServer];
      if (quota) stream.on('end', () => done(refusal(...quota))).resume();
      else keep(world, buffer(stream), recipients).then(() => done(), done);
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
        closed = true;
        smtp.close(() => resolve());
      }),
  };
}
