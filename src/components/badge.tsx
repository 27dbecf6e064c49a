import type { ReactElement } from 'react';
import { TONES, type Tone } from './notice.tsx';

const GROUPS: Record<Exclude<Tone, 'neutral'>, string[]> = {
  waiting: [
    'pending',
    'awaiting_giver',
    'flagged',
    'inactive',
    'attention',
    'submitted',
    'medium',
    'admin-approve',
  ],
  good: [
    'approved',
    'paid',
    'active',
    'open',
    'answered',
    'delivered',
    'confirmed',
    'low',
    'completed',
    'success',
  ],
  bad: [
    'deleted',
    'cancelled',
    'rejected',
    'declined',
    'failed',
    'not_fulfilled',
    'banned',
    'high',
    'closed',
    'expired',
    'overdue',
    'loss',
    'error',
    'danger',
    'revoked',
  ],
};

function toneOf(status: string): Tone {
  if (/^pending[_-]/u.test(status)) return 'waiting';
  return (
    (['waiting', 'good', 'bad'] as const).find((tone) => GROUPS[tone].includes(status)) ?? 'neutral'
  );
}

/** A status in words, coloured by its group. Drafts, archives and the like are neutral. */
export function Badge({ status, label }: { status: string; label: string }): ReactElement {
  return (
    <span
      className={`inline-block shrink-0 rounded-md px-1.5 text-xs/5 font-semibold ${TONES[toneOf(status)]}`}
    >
      {label}
    </span>
  );
}
