import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { logout } from '#common/identity/api/auth.ts';
import { startAfresh, unlockSession } from '#common/identity/api/code-sign-in.ts';
import type { OwnerProof, SignedIn } from '#common/identity/api/user.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { HeroPage } from '#src/components/hero-page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { request } from '#src/offline/request.ts';
import { OwnerProofField } from '../account/owner-proof.tsx';
import { beginSession, deviceSecret } from '../auth/sign-in.ts';
import { signInNotice } from '../auth/sign-out.ts';
import { clearSteps, useStep } from '../auth/step-token.ts';
import { NameField } from './name-field.tsx';
import { newMemberOf, useGiver } from './receipt-gift.ts';

interface LockedProps {
  held: SignedIn;
  /** Leaves the page if the failure is that the session has run out. */
  onFailure: (failure: Failure | undefined) => Failure | undefined;
}

function UnlockForm({ held, onFailure, proof }: LockedProps & { proof: OwnerProof }): ReactElement {
  const { t } = useTranslation();
  const form = useForm<Partial<Record<OwnerProof, string>>>(
    { [proof]: '' },
    {
      check: (typed) => ({ [proof]: requiredProblem(t, typed[proof] ?? '') }),
      send: (typed) =>
        runMutation(
          { call: unlockSession, body: { ...typed, device_secret: deviceSecret() } },
          (check) => beginSession({ ...held, ...check }),
          { bearer: held.access_token },
        ).then(onFailure),
    },
  );
  const field = form.field(proof);
  return (
    <Form {...form.frame} action={t('home.link.action')}>
      <OwnerProofField {...field} value={field.value ?? ''} proof={proof} />
    </Form>
  );
}

function StartAfreshDialog({
  held,
  onFailure,
  onClose,
}: LockedProps & { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const giver = useGiver() ?? null;
  const form = useForm(
    { name: giver?.name ?? '' },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send: ({ name }) =>
        runMutation({ call: startAfresh, body: newMemberOf(name, giver) }, beginSession, {
          bearer: held.access_token,
        }).then(onFailure),
    },
  );
  return (
    <Dialog title={t('auth.unlock.afresh_title')} dismiss="back" onClose={onClose}>
      <p className="text-soft">{t('auth.unlock.afresh_text')}</p>
      <Form {...form.frame} action={t('auth.unlock.afresh_action')}>
        <NameField {...form.field('name')} />
      </Form>
    </Dialog>
  );
}

/** After a code on a new device. It shows nothing of the account, since the number may have a new owner. */
export function UnlockPage(): ReactElement {
  const { t } = useTranslation();
  const [step, setStep] = useStep('lockedSessionToken');
  const [chosen, setChosen] = useState<OwnerProof>();
  const [afresh, setAfresh] = useState(false);
  if (step === undefined) return <Skeleton />;
  if (!step?.held) return <Navigate to="/auth/login" replace />;

  const { held } = step;
  const proofs = held.session.locked?.opens_with ?? [];
  const proof = chosen ?? proofs[0];
  const other = proofs.find((each) => each !== proof);
  const leave = (): void => {
    void request({ call: logout }, { bearer: held.access_token });
    void clearSteps().finally(() => setStep(null));
  };
  const onFailure: LockedProps['onFailure'] = (failure) => {
    if (failure?.code !== 'invalid_token') return failure;
    signInNotice.set('step_ended');
    leave();
    return undefined;
  };
  return (
    <HeroPage
      icon={ShieldCheck}
      title={t('auth.unlock.title')}
      text={t(proof ? 'auth.unlock.text' : 'auth.unlock.nothing_to_ask')}
    >
      {proof ? (
        <UnlockForm key={proof} held={held} proof={proof} onFailure={onFailure} />
      ) : (
        <ul className="card flex list-disc flex-col gap-2 py-4 pr-4 pl-8 text-sm">
          <li>{t('auth.unlock.use_old_phone')}</li>
          <li>{t('auth.unlock.ask_church')}</li>
        </ul>
      )}
      <div className="flex flex-col">
        {other && (
          <Button look="quiet" onClick={() => setChosen(other)}>
            {t(other === 'fact' ? 'auth.unlock.use_fact' : 'auth.code.use_password')}
          </Button>
        )}
        <Button look="quiet" onClick={() => setAfresh(true)}>
          {t('auth.unlock.afresh')}
        </Button>
        <Button look="quiet" onClick={leave}>
          {t('auth.back_to_sign_in')}
        </Button>
      </div>
      {afresh && (
        <StartAfreshDialog held={held} onFailure={onFailure} onClose={() => setAfresh(false)} />
      )}
    </HeroPage>
  );
}
