import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { setCountPin, type CountKit } from '#common/books/api/counts.ts';
import { sealPin } from '#common/books/counts/sealed-pin.ts';
import {
  isEasyPin,
  looksLikeSettlement,
  PIN_LENGTH,
  signedText,
  type CountReason,
  type CountReasons,
  type CountSheet,
} from '#common/books/counts/sheet.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Notice } from '#src/components/notice.tsx';
import { PasswordField } from '#src/components/password-field.tsx';
import { PinField, pinProblem } from '#src/components/pin-field.tsx';
import { LOCK_PIN_LENGTH, setLockPin } from '#src/lib/lock-pin.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { OutboxCount } from '#src/offline/database.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { namedChoices } from '#src/staff/choices.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import type { Draft } from './drafts.ts';
import { givenReasons, NO_REASONS, ReasonFields, reasonProblems } from './reason-fields.tsx';

export interface Second {
  user_id: string;
  pin: string;
}

/** Browsers keep their cryptography from pages that are not served over HTTPS. */
export function canEncryptPin(): boolean {
  return isSecureContext;
}

export async function encryptSecondSignature(
  kit: CountKit,
  { countId, sheet }: Draft,
  { user_id, pin }: Second,
  { payout_reason }: CountReasons,
): Promise<OutboxCount['second']> {
  return {
    user_id,
    sealed_pin: await sealPin(kit.pin_key, pin, signedText(countId, sheet)),
    payout_reason,
  };
}

/** What a phone can tell by itself that a second signer must explain. Only the server knows of a twin. */
export function reasonsNeededFor({ day, lines }: CountSheet, { payouts }: CountKit): CountReason[] {
  return lines.some((line) => looksLikeSettlement(line, day, payouts)) ? ['payout_reason'] : [];
}

interface SecondPinDialogProps {
  kit: CountKit;
  firstId: string | undefined;
  amount: string;
  reasonsNeeded: CountReason[];
  onPin: (second: Second, reasons: CountReasons) => Promise<Failure | undefined>;
  onClose: () => void;
}

/** The phone is handed to the second counter. */
export function SecondPinDialog({
  kit,
  firstId,
  amount,
  reasonsNeeded,
  onPin,
  onClose,
}: SecondPinDialogProps): ReactElement {
  const { t } = useTranslation();
  const others = kit.counters.filter(({ _id, has_pin }) => has_pin && _id !== firstId);
  const form = useForm(
    { user_id: others.length === 1 ? others[0]?._id : undefined, pin: '', ...NO_REASONS },
    {
      check: ({ user_id, pin, ...typed }) => ({
        ...reasonProblems(t, reasonsNeeded, typed),
        user_id: user_id === undefined && t('counts.second_needed'),
        pin: pinProblem(t, pin, PIN_LENGTH),
      }),
      send: ({ user_id = '', pin, ...typed }) => onPin({ user_id, pin }, givenReasons(typed)),
    },
  );
  if (others.length === 0) {
    return (
      <Dialog title={t('counts.second_title')} onClose={onClose}>
        <Notice tone="neutral" icon={Info}>
          {t('counts.no_pins')}
        </Notice>
        <Button onClick={onClose}>{t('shell.back')}</Button>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t('counts.second_title')}
      text={t('counts.second_text', { amount })}
      action={t('counts.confirm')}
      onClose={onClose}
      {...form.frame}
    >
      <ChoiceField
        legend={t('counts.second')}
        choices={namedChoices(others)}
        {...form.field('user_id')}
      />
      <ReasonFields asked={reasonsNeeded} field={form.field} />
      <PinField label={t('counts.pin')} digits={PIN_LENGTH} {...form.field('pin')} />
    </FormDialog>
  );
}

export function ChoosePinDialog({
  onChosen,
  onClose,
}: {
  onChosen: () => void;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { pin: '', again: '', password: '' },
    {
      check: ({ pin, again }) => ({
        pin: pinProblem(t, pin, PIN_LENGTH) || (isEasyPin(pin) && t('errors.easy_pin')),
        again: again !== pin && t('auth.lock.differs'),
      }),
      send: ({ pin, password }) =>
        runMutation({ call: setCountPin, body: { pin, password } }, () => {
          onChosen();
          saved();
        }),
    },
  );
  return (
    <FormDialog
      title={t('counts.pin')}
      text={t('counts.pin_text')}
      action={t('counts.save_pin')}
      onClose={onClose}
      {...form.frame}
    >
      <PinField label={t('counts.new_pin')} digits={PIN_LENGTH} {...form.field('pin')} />
      <PinField label={t('auth.lock.again')} digits={PIN_LENGTH} {...form.field('again')} />
      <PasswordField label={t('auth.password')} {...form.field('password')} />
    </FormDialog>
  );
}

export function ChooseLockDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { pin: '', again: '' },
    {
      check: ({ pin, again }) => ({
        pin: pinProblem(t, pin, LOCK_PIN_LENGTH),
        again: again !== pin && t('auth.lock.differs'),
      }),
      async send({ pin }) {
        await setLockPin(pin);
        saved();
        return undefined;
      },
    },
  );
  return (
    <FormDialog
      title={t('auth.lock.pin')}
      text={t('counts.lock_text')}
      action={t('counts.save_pin')}
      onClose={onClose}
      {...form.frame}
    >
      <PinField label={t('counts.new_pin')} digits={LOCK_PIN_LENGTH} {...form.field('pin')} />
      <PinField label={t('auth.lock.again')} digits={LOCK_PIN_LENGTH} {...form.field('again')} />
    </FormDialog>
  );
}
