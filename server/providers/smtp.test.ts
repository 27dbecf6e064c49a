import { expect, test } from 'vitest';
import { readFailure } from './smtp.ts';

test.for([
  ['RCPT TO', '550 5.1.1 <a@example.org>: User unknown in relay recipient table', 'rejected'],
  ['RCPT TO', '550 Unrouteable address', 'rejected'],
  ['RCPT TO', '550 <sender@example.org> no such user', 'rejected'],
  ['RCPT TO', '553-5.1.3 The recipient address is not valid', 'rejected'],
  ['DATA', '550 5.2.1 This account is disabled', 'rejected'],
  ['RCPT TO', '550 relay not permitted', 'not_sent'],
  ['RCPT TO', '550 Sender verify failed', 'not_sent'],
  ['RCPT TO', '553 5.1.8 <us@example.org>: Domain not found', 'not_sent'],
  ['RCPT TO', '550-Mailbox unavailable\n550 Failure sending mail. Try again later', 'not_sent'],
  ['RCPT TO', '450 4.1.1 Not verified yet', 'not_sent'],
  ['MAIL FROM', '550 5.1.1 Unknown address', 'not_sent'],
  ['DATA', '554 Message rejected', 'not_sent'],
])('at %s, "%s" is %s, and its cause holds no address', ([command, response, kind]) => {
  const delivery = readFailure({ command, response, responseCode: Number(response.slice(0, 3)) });
  expect(delivery).toEqual({ kind, cause: expect.not.stringContaining('@') });
});
