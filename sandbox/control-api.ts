import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { act, action, setControls } from './actions.ts';
import { expireOldPrompts } from './paystack/transactions.ts';
import type { World } from './world.ts';

const target = z.object({ reference: z.string(), action });
const takings = z.object({ amount: z.int(), currency: z.string(), fees: z.int() }).partial();

/** The sandbox's pages as JSON, for tests and scripts in another process. */
export function controlApi(scope: FastifyInstance, world: World): void {
  scope.get('/state', () => {
    expireOldPrompts(world);
    const { transactions, refunds, sms, mail, calls, controls } = world;
    return { transactions, refunds, sms, mail, calls, controls };
  });
  scope.put('/controls', ({ body }) => {
    setControls(world, body);
    return world.controls;
  });
  scope.post('/transactions/:reference/:action', async ({ params, body }) => {
    const { reference, action: what } = target.parse(params);
    await act(world, reference, what, takings.parse(body ?? {}));
    return { done: true };
  });
}
