import { type ReactElement } from 'react';
import type { GiftMethod, GiftState, MethodInput } from '#common/giving/api/giving.ts';
import { PayDialog } from '#src/features/payments/pay-dialog.tsx';
import { draftOfMethod } from '#src/features/payments/read-method.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { tryAgain } from '#src/offline/outbox.ts';
import { readGivingDefaults } from '../give/gift-draft.ts';

interface RetryDialogProps {
  gift: OutboxGift;
  state: GiftState;
  onClose: () => void;
}

/** A new attempt, by the same method or another. */
export function RetryDialog({ gift, state, onClose }: RetryDialogProps): ReactElement {
  const { phone, network } = readGivingDefaults();
  const firstDraft = {
    // After a card, or from a link, the number is the one that the give form would have.
    ...(gift.method?.kind === 'mobile_money' ? draftOfMethod(gift.method) : { phone, network }),
    kind: state.gift?.method.kind ?? 'mobile_money',
  };
  async function pay(method: GiftMethod): Promise<undefined> {
    // No saved card is offered here, so none can be chosen.
    await tryAgain(gift.key, state.attempt, method as MethodInput);
    onClose();
  }
  return (
    <PayDialog
      payment={state}
      savedMethods={[]}
      firstDraft={firstDraft}
      onPay={pay}
      onClose={onClose}
    />
  );
}
