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
import type { NextStep } from '#common/payments/status.ts';
import type { Tone } from '#src/components/notice.tsx';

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

type PendingStage = 'approve' | 'code' | 'checkout' | 'checking';

const PENDING_STAGES: Partial<Record<NextStep, PendingStage>> = {
  approve_prompt: 'approve',
  enter_code: 'code',
  open_checkout: 'checkout',
};

/** What a payment that the gateway has started is waiting for. */
export function pendingStage(step: NextStep | null | undefined): PendingStage {
  return (step && PENDING_STAGES[step]) ?? 'checking';
}
