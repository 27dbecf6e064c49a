import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { addFaults } from './faults.ts';
import { indexBy } from './index-by.ts';
import type { Sms, World } from './world.ts';

const sendRequest = z.object({
  sender: z.string().min(1).max(11),
  message: z.string().min(1),
  recipients: z.array(z.string()).min(1),
});

/** Invented: the sandbox turns down numbers that end like this. */
const UNREACHABLE_ENDING = '9999';

/** Invented: it accepts these, and reports that they did not arrive, or never learns. */
const REPORTS_BY_ENDING: Partial<Record<string, string>> = {
  8888: 'NOT_DELIVERED',
  7777: 'SUBMITTED',
};

const smsById = indexBy<Sms>(({ id }) => id);

const reportsRequest = z.object({ msg_ids: z.array(z.string()).min(1).max(1000) });

/** Invented: each SMS costs one, whatever its length. */
function balanceOf({ controls, sms }: World): number {
  return Math.max(controls.smsCredit - sms.length, 0);
}

/** What one SMS was seen to take from a wallet. */
const CEDIS_PER_SMS = 0.035;

function balanceDetails(world: World): object {
  const left = balanceOf(world);
  return {
    units: { sms_balance: String(left), main_balance: 'GHS 0.00' },
    wallet: { sms_balance: 0, main_balance: `GHS ${(left * CEDIS_PER_SMS).toFixed(3)}` },
    unreadable: {},
  }[world.controls.smsBalance];
}

function failure(message: string): object {
  return { status: 'error', message };
}

export function deliverSms(
  world: World,
  sender: string,
  recipient: string,
  message: string,
): string {
  const id = randomUUID();
  world.sms.push({ id, sender, recipient, message, at: world.now().toISOString() });
  return id;
}

export function arkeselRoutes(scope: FastifyInstance, world: World): void {
  // Invented: what was held for its sender id is never released.
  const held = new Set<string>();
  const hold = (): string => {
    const id = randomUUID();
    held.add(id);
    return id;
  };

  addFaults(scope, world, {
    serverError: failure('SMS request failed!'),
    rateLimited: failure('Too many requests'),
  });

  scope.addHook('preHandler', async (request, reply) =>
    request.headers['api-key'] === world.smsKey
      ? undefined
      : reply.status(401).send(failure('Authentication failed')),
  );

  scope.get('/api/v2/clients/balance-details', () => ({
    status: 'success',
    data: balanceDetails(world),
  }));

  scope.post('/api/v2/sms/message-reports', (request, reply) => {
    const ids = reportsRequest.safeParse(request.body).data?.msg_ids;
    if (!ids) return reply.status(422).send(failure('Validation failed'));
    const sent = smsById(world.sms);
    const reportOn = (id: string): object => {
      if (held.has(id)) return { status: 'PENDING APPROVAL' };
      const recipient = sent.get(id)?.recipient;
      return recipient === undefined
        ? { status: 'error', response: 'message does not exist' }
        : { status: REPORTS_BY_ENDING[recipient.slice(-4)] ?? 'DELIVERED', recipient };
    };
    return reply.send({
      status: 'success',
      data: Object.fromEntries(ids.map((id) => [id, reportOn(id)])),
    });
  });

  scope.post('/api/v2/sms/send', (request, reply) => {
    const sms = sendRequest.safeParse(request.body).data;
    if (!sms) return reply.status(422).send(failure('Validation failed'));
    const { smsSender, smsCoverage } = world.controls;
    // The words are Arkesel's, and the status is invented.
    if (smsSender === 'refused')
      return reply.status(422).send(failure('You are not allowed to use this Sender ID'));
    const uncovered =
      smsCoverage === 'ghana' && sms.recipients.some((number) => !number.startsWith('233'));
    if (uncovered || balanceOf(world) < sms.recipients.length)
      return reply.status(402).send(failure('Insufficient balance or invalid coverage!'));

    const isValid = (number: string): boolean =>
      /^[1-9]\d{7,14}$/u.test(number) && !number.endsWith(UNREACHABLE_ENDING);
    const data: object[] = sms.recipients.filter(isValid).map((recipient) => ({
      recipient,
      id: smsSender === 'pending' ? hold() : deliverSms(world, sms.sender, recipient, sms.message),
    }));
    const invalid = sms.recipients.filter((number) => !isValid(number));
    // Arkesel says "success" even when it accepted nobody.
    if (invalid.length > 0) data.push({ 'invalid numbers': invalid });
    return reply.send({ status: 'success', data });
  });
}
