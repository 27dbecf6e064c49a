import { shownMethod, type ShownMethod } from '#src/features/payments/describe-method.ts';
import { pendingStage, STAGES, type Stage } from '#src/features/payments/payment-stage.ts';
import type { OutboxGift } from '#src/offline/database.ts';

/** From a link, to which a chat may have added a full stop. */
export function readReference(typed = ''): string {
  return typed.replace(/[^a-z\d]/giu, '').toUpperCase();
}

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
  return pendingStage(state.next_step);
}

export function isOver(stage: Stage): boolean {
  return ['received', 'refunded', 'cancelling', 'cancelled'].includes(stage);
}

export function canCancel(gift: OutboxGift, stage: Stage): boolean {
  const onItsWay = STAGES[stage].step !== undefined || gift.state?.next_step === 'try_again';
  return onItsWay && !isOver(stage) && isOwnGift(gift);
}

/** The method that the giver last chose, until the server has heard of it. */
export function methodOf({ state, method, wish, cardLabel }: OutboxGift): ShownMethod {
  const heard = state?.gift?.method;
  return method && (wish === 'pay' || !heard)
    ? shownMethod(method, cardLabel)
    : (heard ?? { kind: 'mobile_money' });
}
