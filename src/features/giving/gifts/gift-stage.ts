import {
  Ban,
  Check,
  CircleAlert,
  CreditCard,
  Hand,
  KeyRound,
  LoaderCircle,
  Save,
  Undo2,
  Vibrate,
  type LucideIcon,
} from 'lucide-react';
import type { NextStep } from '#common/giving/gifts.ts';
import type { Tone } from '#src/components/notice.tsx';
import type { OutboxGift } from '#src/offline/database.ts';

interface StageLook {
  icon: LucideIcon;
  tone: Tone;
  /** Which of the four steps from saved to received it is at, if it is on that road. */
  step?: number;
  unfinished?: true;
}

/** Only `received` looks like success: a queued gift is a promise, not a payment. */
export const STAGES: Record<Stage, StageLook> = {
  sending: { icon: LoaderCircle, tone: 'waiting', step: 0, unfinished: true },
  saved: { icon: Save, tone: 'waiting', step: 0, unfinished: true },
  waiting: { icon: Hand, tone: 'waiting', step: 1, unfinished: true },
  charging: { icon: CreditCard, tone: 'waiting', step: 2, unfinished: true },
  checking: { icon: LoaderCircle, tone: 'waiting', step: 2, unfinished: true },
  code: { icon: KeyRound, tone: 'waiting', step: 2, unfinished: true },
  approve: { icon: Vibrate, tone: 'waiting', step: 2, unfinished: true },
  checkout: { icon: CreditCard, tone: 'waiting', step: 2, unfinished: true },
  received: { icon: Check, tone: 'good' },
  refunded: { icon: Undo2, tone: 'neutral' },
  failed: { icon: CircleAlert, tone: 'bad' },
  refused: { icon: CircleAlert, tone: 'bad', unfinished: true },
  cancelling: { icon: Ban, tone: 'neutral' },
  cancelled: { icon: Ban, tone: 'neutral' },
};

export type Stage =
  | 'sending'
  | 'saved'
  | 'waiting'
  | 'charging'
  | 'checking'
  | 'code'
  | 'approve'
  | 'checkout'
  | 'received'
  | 'refunded'
  | 'failed'
  | 'refused'
  | 'cancelling'
  | 'cancelled';

const PENDING_STAGES: Partial<Record<NextStep, Stage>> = {
  approve_prompt: 'approve',
  enter_code: 'code',
  open_checkout: 'checkout',
};

/** False for a gift that was opened by its reference alone, which shows it and no more. */
export function isOwnGift({ terms, state }: OutboxGift): boolean {
  return Boolean(terms ?? state?.link_secret);
}

export function stageOf({ state, wish, failure }: OutboxGift): Stage {
  if (state?.status === 'success') return 'received';
  if (state?.status === 'refunded') return 'refunded';
  if (wish === 'cancel') return 'cancelling';
  if (wish === 'pay') return failure ? 'saved' : 'sending';
  if (!state) return failure?.kind === 'refused' ? 'refused' : 'checking';
  if (state.status === 'awaiting_giver') return state.automatic ? 'charging' : 'waiting';
  if (state.status !== 'pending') return state.status;
  return (state.next_step && PENDING_STAGES[state.next_step]) ?? 'checking';
}
