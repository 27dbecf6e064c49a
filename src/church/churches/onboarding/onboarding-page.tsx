import { CircleAlert } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useSearchParams } from 'react-router-dom';
import {
  getApplication,
  saveApplication,
  type Application,
} from '#common/churches/api/onboarding.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { signOut } from '#src/features/identity/auth/sign-out.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';
import { useStaffQuery, useSetStaffQueryData } from '#src/staff/staff-queries.ts';
import { ContactsStep } from './contacts-step.tsx';
import { DocumentsStep } from './documents-step.tsx';
import { MoneyStep } from './money-step.tsx';
import { PlaceStep } from './place-step.tsx';
import { ReviewStep } from './review-step.tsx';
import type { StepProps } from './step.ts';

export { loadStaffTexts as loadTexts };

const GET_APPLICATION = { call: getApplication } as const;

const STEPS = [
  ['place', PlaceStep],
  ['contacts', ContactsStep],
  ['documents', DocumentsStep],
  ['money', MoneyStep],
  ['review', ReviewStep],
] as const;

/** Where someone who comes back, on any device, carries on. */
function stepReached({ _id, missing, same_name: twin, documents }: Application): number {
  if (_id === null || twin || missing.includes('name') || missing.includes('level')) return 0;
  if (missing.includes('contact')) return 1;
  if (missing.includes('payout_account')) return documents.length > 0 ? 3 : 2;
  return STEPS.length - 1;
}

function Steps({ application }: { application: Application }): ReactElement {
  const { t } = useTranslation();
  const show = useSetStaffQueryData(GET_APPLICATION);
  const [params, setParams] = useSearchParams();
  const named = STEPS.findIndex(([name]) => name === params.get('step'));
  const index = named < 0 ? stepReached(application) : named;
  const [name, Step] = STEPS[index] ?? STEPS[0];
  const heading = useRef<HTMLHeadingElement>(null);
  function goTo(wanted: number): void {
    setParams({ step: STEPS[wanted]?.[0] ?? name });
    window.scrollTo(0, 0);
    heading.current?.focus();
  }

  const save: StepProps['save'] = (changes, { advance, form } = {}) =>
    runMutation(
      { call: saveApplication, body: { ...changes, draft: true } },
      (saved) => {
        show(saved);
        if (advance && !(name === 'place' && saved.same_name)) goTo(index + 1);
      },
      { form },
    );

  // Each step has one address, under which what is typed in it is kept.
  if (named < 0) return <Navigate to={`?step=${name}`} replace />;
  return (
    <>
      {application.decline_reason && (
        <Notice tone="bad" icon={CircleAlert}>
          {application.decline_reason}
        </Notice>
      )}
      <nav aria-label={t('gift.steps')} className="-my-2 flex gap-1.5">
        {STEPS.map(([each], at) => (
          <button
            key={each}
            type="button"
            aria-label={t(`onboarding.step.${each}`)}
            aria-current={at === index ? 'step' : undefined}
            className="h-10 flex-1"
            onClick={() => goTo(at)}
          >
            <span
              className={`block h-1.5 rounded-full ${at <= index ? 'bg-accent' : 'bg-edge/40'}`}
            />
          </button>
        ))}
      </nav>
      <h2 ref={heading} tabIndex={-1} className="text-lg font-bold outline-none">
        <span className="block text-sm font-normal text-soft">
          {t('onboarding.step_of', { step: index + 1, total: STEPS.length })}
        </span>{' '}
        {t(`onboarding.step.${name}`)}
      </h2>
      <Step application={application} save={save} show={show} advance={() => goTo(index + 1)} />
      {index > 0 && <Button onClick={() => goTo(index - 1)}>{t('shell.back')}</Button>}
    </>
  );
}

export default function OnboardingPage(): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery(GET_APPLICATION);
  return (
    <Page title={t('onboarding.title')}>
      <Loaded query={query}>{(application) => <Steps application={application} />}</Loaded>
      <p className="text-center text-sm text-soft">{t('onboarding.kept')}</p>
      <div className="flex flex-wrap justify-center">
        <ButtonLink to="/support" look="quiet">
          {t('support.title')}
        </ButtonLink>
        <Button look="quiet" onClick={signOut}>
          {t('auth.sign_out')}
        </Button>
      </div>
    </Page>
  );
}
