import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { confirmSignInCode } from '#common/identity/api/code-sign-in.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { CODE_INPUT, DemoCodeLink, keepOnOneLine } from '../auth/code-step.tsx';
import { KeepSignedInField } from '../auth/keep-signed-in.tsx';
import { PrivacyNotice } from '../auth/privacy-page.tsx';
import { continueSignIn } from '../auth/sign-in.ts';
import type { Step } from '../auth/step-token.ts';
import { NameField } from './name-field.tsx';
import { newMemberOf, type Giver } from './receipt-gift.ts';
import { requestCode } from './request-code.ts';
import { SmsCodeListener } from './sms-code-listener.ts';

/** In a dialog, so that what was typed stays. */
function Consent(): ReactElement {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <p className="text-center text-sm text-soft">
        {t('auth.code.consent')}{' '}
        <button type="button" className="-my-3 py-3 underline" onClick={() => setOpen(true)}>
          {t('auth.privacy.title')}
        </button>
      </p>
      {open && (
        <Dialog title={t('auth.privacy.title')} dismiss="close" onClose={() => setOpen(false)}>
          <PrivacyNotice />
        </Dialog>
      )}
    </>
  );
}

interface EnterCodeProps {
  step: Step;
  giver: Giver | null;
  onResent: (step: Step) => void;
  onOtherNumber: () => void;
}

/** From a receipt it asks everyone's name, since nothing may say yet whether the number has an account. */
export function EnterCode({ step, giver, onResent, onOtherNumber }: EnterCodeProps): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useReportFailure();
  const form = useForm(
    { code: '', name: giver?.name ?? '', keep_signed_in: true },
    {
      check: ({ code, name }) => ({
        code: requiredProblem(t, code),
        name: giver !== null && requiredProblem(t, name),
      }),
      async send({ name, ...typed }) {
        const failure = await runMutation(
          { call: confirmSignInCode, body: { ...typed, ...newMemberOf(name, giver) } },
          (answer) => continueSignIn(navigate, answer),
          { bearer: step.token },
        );
        // The code has run out, or was used by a try whose reply was lost.
        const dead = failure?.kind === 'refused' && failure.code === 'invalid_token';
        return dead ? { ...failure, code: 'wrong_code', field: 'code' } : failure;
      },
    },
  );
  const fill = (code: string): void => {
    form.change({ code });
    if (giver === null) void form.submit();
  };
  const resend = (): void =>
    report(
      requestCode(step.username ?? '', (sent) => {
        form.change({ code: '' });
        onResent(sent);
      }),
      t('auth.resent'),
    );
  return (
    <>
      <SmsCodeListener key={step.token} onCode={fill} />
      <p className="text-soft">{t('auth.sent_by_sms', { to: keepOnOneLine(step.sent_to) })}</p>
      <Form {...form.frame} action={t('auth.continue')}>
        <TextField
          {...form.field('code')}
          {...CODE_INPUT}
          label={t('gift.code')}
          inputMode="numeric"
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- a keyboard offers the code only to the field in focus
          autoFocus
        />
        {giver && <NameField {...form.field('name')} />}
        <KeepSignedInField {...form.field('keep_signed_in')} />
      </Form>
      <Consent />
      <div className="grid grid-cols-2 gap-2 *:px-1!">
        <Button look="quiet" onClick={resend}>
          {t('auth.resend')}
        </Button>
        <Button look="quiet" onClick={onOtherNumber}>
          {t('auth.other_number')}
        </Button>
      </div>
      <DemoCodeLink sentTo={step.sent_to} />
    </>
  );
}
