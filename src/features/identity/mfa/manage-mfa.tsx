import { KeyRound, ShieldCheck, ShieldOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { deactivateMfa, renewRecoveryCodes, requestMfaChange } from '#common/identity/api/mfa.ts';
import type { User } from '#common/identity/api/user.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { changeUser } from '#src/lib/use-session.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { clearSteps, saveStep, type Step } from '../auth/step-token.ts';
import { RecoveryCodes } from './recovery-codes.tsx';
import { SecondStep } from './second-step.tsx';

type Change = 'turn_off' | 'new_codes';

/** Each change to MFA that is on needs a code from it. */
export function ManageMfa({ conf }: { conf: NonNullable<User['mfa_conf']> }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [asking, setAsking] = useState<{ change: Change; step: Step; codes?: string[] }>();
  const close = (): void => {
    setAsking(undefined);
    void clearSteps();
  };

  const begin = (change: Change): void =>
    report(
      runMutation({ call: requestMfaChange }, (answer) => {
        setAsking({ change, step: { ...answer, token: answer.mfa_deactivation_token } });
        return saveStep('mfaDeactivationToken', answer.mfa_deactivation_token, answer);
      }),
    );
  const prove = (change: Change, step: Step, code: string): Promise<Failure | undefined> =>
    runMutation<typeof deactivateMfa | typeof renewRecoveryCodes>(
      change === 'turn_off'
        ? { call: deactivateMfa, body: { code } }
        : { call: renewRecoveryCodes, body: { code, until_kept: true } },
      (answer) =>
        'recovery_codes' in answer
          ? setAsking({ change, step, codes: answer.recovery_codes })
          : clearSteps().then(() => changeUser({ mfa_conf: null })),
      { bearer: step.token },
    );

  return (
    <>
      <Rows>
        <Row icon={ShieldCheck} label={t('mfa.on')} detail={t(`mfa.method.${conf.method}`)} />
        <Row
          icon={KeyRound}
          label={t('mfa.new_codes')}
          detail={t('mfa.codes_left', { left: conf.recovery_codes_left })}
          onClick={() => begin('new_codes')}
        />
        <Row icon={ShieldOff} label={t('mfa.turn_off')} onClick={() => begin('turn_off')} />
      </Rows>
      {asking && (
        <Dialog title={t(`mfa.${asking.change}`)} onClose={close}>
          {asking.codes ? (
            <RecoveryCodes codes={asking.codes} bearer={asking.step.token} onDone={close} />
          ) : (
            <>
              <SecondStep
                step={asking.step}
                onCode={(code) => prove(asking.change, asking.step, code)}
              />
              <Button onClick={close}>{t('shell.close')}</Button>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
