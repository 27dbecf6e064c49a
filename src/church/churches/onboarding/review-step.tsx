import { BadgeCheck, CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { saveApplication } from '#common/churches/api/onboarding.ts';
import { check } from '#common/identity/api/auth.ts';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { changeUser } from '#src/lib/use-session.ts';
import { ApplicationFacts } from '#src/staff/church-facts.tsx';
import type { StepProps } from './step.ts';

export function ReviewStep({ application }: StepProps): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const { missing, documents, payout_account: account } = application;
  const submitted = async (): Promise<void> => {
    // The guards move on as soon as the session says that it is pending.
    await runMutation({ call: check }, ({ user }) => changeUser(user));
    dispatch(showToast(t('onboarding.submitted')));
  };
  const form = useForm(
    {},
    {
      send: () => runMutation({ call: saveApplication, body: {} }, submitted),
    },
  );
  return (
    <Form {...form.frame} action={t('onboarding.submit')}>
      {account && (
        <Notice tone="good" icon={BadgeCheck}>
          {t('onboarding.resolved', { name: account.account_name })}
        </Notice>
      )}
      <div className="card px-4 [&>div>dl:first-child]:border-0">
        <ApplicationFacts application={application} />
        <Facts
          rows={[
            [
              t('onboarding.step.documents'),
              documents.map(({ name }) => name).join(', ') || t('account.none'),
            ],
          ]}
        />
      </div>
      {missing.length > 0 && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('onboarding.missing', {
            what: missing.map((need) => t(`onboarding.need.${need}`)).join(', '),
          })}
        </Notice>
      )}
    </Form>
  );
}
