import { DAY_MS } from '#common/platform/durations.ts';
import type { Config } from '#server/platform/context.ts';
import type { RateLimit } from '#server/platform/limits/budgets.ts';
import { kindOf } from './lanes.ts';
import type { Message } from './tables/messages.ts';

/** A stranger can cause these. */
const ASKED_FOR = ['confirm', 'reset', 'already_registered'];

/**
 * The daily budget that an SMS draws on. Each has its own, so that a flood of one kind spares the
 * others. What follows from a payment has none: it is owed, and nobody can cause it for free.
 */
export function budgetOf(config: Config, message: Message): RateLimit | null {
  const daily = (name: string, cap: number): RateLimit => ({
    key: `sms:${name}`,
    cap,
    windowMs: DAY_MS,
  });
  const kind = kindOf(message);
  if (kind === 'reminder') return daily('guests', config.guestSmsPerDay);
  if (kind === 'notice') return daily('reminders', config.reminderSmsPerDay);
  if (kind === 'return_reminder') return daily('returns', config.reminderSmsPerDay);
  if (kind === 'receipt' || message.audience === 'guests') return null;
  if (kind === 'second_step') return daily('sign-in', config.accountSmsPerDay);
  if (kind.endsWith('invitation')) return daily('invitations', config.accountSmsPerDay);
  return daily(ASKED_FOR.includes(kind) ? 'accounts' : 'alerts', config.accountSmsPerDay);
}
