import { postMessage } from '#server/console/support/write-tickets.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { actAs } from './act-as.ts';

/** One ticket that has been answered, and one that is waiting. */
export async function seedTickets(ctx: LocalContext): Promise<void> {
  const open = (role: string, subject: string, message: string): Promise<{ _id: string }> =>
    actAs(ctx, role, (author) => postMessage(ctx, { to: { subject }, message }, [], author));

  const { _id: id } = await open(
    'member',
    'No SMS receipt on Sunday',
    'The app says that my gift was received, but no SMS came.',
  );
  const message =
    'Your gift did arrive. Receipts now go to your email address, since you confirmed one.';
  await actAs(ctx, 'admin', (admin) =>
    postMessage(ctx, { to: { id }, message, fromSupport: true }, [], admin),
  );
  await open(
    'pending',
    'How long does approval take?',
    'We would like to begin before our harvest Sunday.',
  );
}
