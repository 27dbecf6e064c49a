import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { act, action, moveOn, setControls } from './actions.ts';
import { payOut } from './paystack/payouts.ts';
import { expireOldPrompts } from './paystack/transactions.ts';
import { dial, enter } from './ussd.ts';
import { recordsOf, type World } from './world.ts';

const target = z.object({ reference: z.string(), action });
const typed = z.object({ text: z.string() });
const takings = z.object({ amount: z.int(), currency: z.string(), fees: z.int() }).partial();

/** The sandbox's pages as JSON, for tests and scripts in another process. */
export function controlApi(scope: FastifyInstance, world: World): void {
  scope.get('/state', () => {
    expireOldPrompts(world);
    return { ...recordsOf(world), calls: world.calls, controls: world.controls };
  });

  scope.post('/payouts', ({ body }) => ({ payouts: payOut(world, body ?? {}) }));

  scope.post('/:records/:id/:to', async ({ params }) => {
    await moveOn(world, params);
    return { done: true };
  });
  scope.post('/ussd', ({ body }) => {
    const { phone, text } = typed.extend({ phone: z.string() }).parse(body);
    return dial(world, phone, text);
  });

  scope.post<{ Params: { id: string } }>('/ussd/:id', ({ params, body }) =>
    enter(world, params.id, typed.parse(body).text),
  );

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
