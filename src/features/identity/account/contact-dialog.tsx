import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { requestMfaChange } from '#common/identity/api/mfa.ts';
import { requestPhoneVerification } from '#common/identity/api/profile.ts';
import type { User } from '#common/identity/api/user.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { emailProblem, phoneProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ConfirmStep, stepOf } from '../auth/confirm-step.tsx';
import { clearSteps, saveStep, useStep, type Step } from '../auth/step-token.ts';
import { SecondStep } from '../mfa/second-step.tsx';
import { OwnerProofField, useOwnerProof } from './owner-proof.tsx';
import { refreshUser, saveProfile } from './save-profile.ts';

interface ContactDialogProps {
  user: User;
  which: 'phone' | 'email';
  onClose: () => void;
}

/** Changes or confirms a phone number or an email address. The old one holds until the code is given. */
export function ContactDialog({ user, which, onClose }: ContactDialogProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { proof, problemOf, bodyOf } = useOwnerProof();
  const byMail = which === 'email';
  const stepName = byMail ? 'confirmAccountToken' : 'confirmPhoneToken';
  const [step, showStep] = useStep(stepName);
  // Kept on the device, since a phone may discard this page while the message is being read.
  const setStep = (started: Step): Promise<void> =>
    saveStep(stepName, started.token, started).then(() => showStep(started));
  const giveUp = (): void => void clearSteps().finally(onClose);
  const channel = byMail ? 'email' : 'sms';
  const [secondStep, setSecondStep] = useState<Step>();

  // Its link may be opened in another tab, or on another device.
  const confirmed = user.meta[`${which}_verified`] && user[which];
  const [confirmedAtFirst] = useState(confirmed);
  const finish = useEffectEvent(giveUp);
  useEffect(() => {
    if (confirmed !== confirmedAtFirst) finish();
  }, [confirmed, confirmedAtFirst]);

  const save = (
    values: Record<'phone' | 'email' | 'password', string>,
    second_step?: { token: string; code: string },
  ): Promise<Failure | undefined> =>
    saveProfile({ [which]: values[which], ...bodyOf(values.password), second_step }, (answer) => {
      setSecondStep(undefined);
      return answer.sent_to ? setStep(stepOf(answer)) : onClose();
    }).then((failure) =>
      failure?.code === 'second_step_needed'
        ? runMutation({ call: requestMfaChange }, (asked) =>
            setSecondStep({ ...asked, token: asked.mfa_deactivation_token }),
          )
        : failure,
    );
  const form = useForm(
    { phone: '', email: '', password: '' },
    {
      check: (values) => ({
        [which]: (byMail ? emailProblem : phoneProblem)(t, values[which]),
        password: problemOf(values.password),
      }),
      send: (values) => save(values),
    },
  );
  const confirmCurrent = (): void =>
    report(
      runMutation({ call: requestPhoneVerification, body: { channel } }, (sent) =>
        setStep(stepOf(sent)),
      ),
    );
  return (
    <Dialog title={t(`auth.${which}`)} dismiss="close" onClose={giveUp}>
      {step ? (
        <ConfirmStep
          channel={channel}
          onDead={() => showStep(null)}
          step={step}
          onConfirmed={() => refreshUser().then(onClose)}
        />
      ) : secondStep ? (
        <>
          <p className="text-soft">{t('errors.second_step_needed')}</p>
          <SecondStep
            step={secondStep}
            onCode={(code) => save(form.values, { token: secondStep.token, code })}
          />
        </>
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
            <OwnerProofField {...form.field('password')} proof={proof} />
          </Form>
        </>
      )}
    </Dialog>
  );
}
