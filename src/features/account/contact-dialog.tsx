import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { requestPhoneVerification } from '#common/api/profile.ts';
import type { User } from '#common/api/user.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { PasswordField } from '#src/components/password-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { useForm } from '#src/lib/use-form.ts';
import { badEmail, badPhone, needed } from '../auth/check-fields.ts';
import { ConfirmStep, stepOf } from '../auth/confirm-step.tsx';
import { clearSteps, keepStep, useStep, type Step } from '../auth/step-token.ts';
import { saveProfile } from './save-profile.ts';

interface ContactDialogProps {
  user: User;
  which: 'phone' | 'email';
  onClose: () => void;
}

/** Changes or confirms a phone number or an email address. The old one holds until the code is given. */
export function ContactDialog({ user, which, onClose }: ContactDialogProps): ReactElement {
  const { t } = useTranslation();
  const report = useReport();
  const byMail = which === 'email';
  const stepName = byMail ? 'confirmAccountToken' : 'confirmPhoneToken';
  const [step, showStep] = useStep(stepName);
  // Kept on the device, since a phone may discard this page while the message is being read.
  const setStep = (started: Step): Promise<void> =>
    keepStep(stepName, started.token, started).then(() => showStep(started));
  const giveUp = (): void => void clearSteps().finally(onClose);
  const channel = byMail ? 'email' : 'sms';
  const form = useForm(
    { phone: '', email: '', password: '' },
    {
      check: (values) => ({
        [which]: (byMail ? badEmail : badPhone)(t, values[which]),
        password: needed(t, values.password),
      }),
      send: (values) =>
        saveProfile({ [which]: values[which], password: values.password }, (answer) =>
          answer.sent_to ? setStep(stepOf(answer)) : onClose(),
        ),
    },
  );
  const confirmCurrent = (): void =>
    report(
      attempt<typeof requestPhoneVerification>(
        { method: 'POST', path: 'auth/request-phone-verification', body: { channel } },
        (sent) => setStep(stepOf(sent)),
      ),
    );
  return (
    <Dialog title={t(`auth.${which}`)} onClose={giveUp}>
      {step ? (
        <ConfirmStep
          channel={channel}
          onDead={() => showStep(null)}
          step={step}
          onConfirmed={() => saveProfile({}, onClose)}
        />
      ) : (
        <>
          {user[which] && !user.meta[`${which}_verified`] && (
            <Button onClick={confirmCurrent}>{t('account.confirm_current')}</Button>
          )}
          <Form {...form.frame} action={t('auth.send_code')}>
            <TextField
              {...form.field(which)}
              type={byMail ? 'email' : 'tel'}
              label={t(`account.new_${which}`)}
              maxLength={254}
            />
            <PasswordField {...form.field('password')} label={t('auth.password')} />
          </Form>
        </>
      )}
      <Button look="quiet" onClick={giveUp}>
        {t('shell.close')}
      </Button>
    </Dialog>
  );
}
