import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { addFaults } from './faults.ts';
import type { World } from './world.ts';

const sendRequest = z.object({
  sender: z.string().min(1).max(11),
  message: z.string().min(1),
  recipients: z.array(z.string()).min(1),
});

/** Invented: the sandbox turns down numbers that end like this. */
const UNREACHABLE_ENDING = '9999';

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
  addFaults(scope, world, {
    serverError: failure('SMS request failed!'),
    rateLimited: failure('Too many requests'),
  });

  scope.post('/api/v2/sms/send', (request, reply) => {
    if (request.headers['api-key'] !== world.smsKey) {
      return reply.status(401).send(failure('Authentication failed'));
    }
    const sms = sendRequest.safeParse(request.body).data;
    if (!sms) return reply.status(422).send(failure('Validation failed'));

    const isValid = (number: string): boolean =>
      /^[1-9]\d{7,14}$/u.test(number) && !number.endsWith(UNREACHABLE_ENDING);
    const data: object[] = sms.recipients.filter(isValid).map((recipient) => ({
      recipient,
      id: deliverSms(world, sms.sender, recipient, sms.message),
    }));
    const invalid = sms.recipients.filter((number) => !isValid(number));
    // Arkesel says "success" even when it accepted nobody.
    if (invalid.length > 0) data.push({ 'invalid numbers': invalid });
    return reply.send({ status: 'success', data });
  });
}
