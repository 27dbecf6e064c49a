import { ShieldAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate } from 'react-router-dom';
import { isBlockedBy } from '#common/identity/access/gates.ts';
import { enrollMfa } from '#common/identity/api/mfa.ts';
import type { MfaMethod, User } from '#common/identity/api/user.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { OwnerProofField, useOwnerProof } from '../account/owner-proof.tsx';
import { readReturnPath } from '../auth/return-path.ts';
import { signOut } from '../auth/sign-out.ts';
import { saveStep } from '../auth/step-token.ts';
import { ManageMfa } from './manage-mfa.tsx';

function Enroll({ user }: { user: User }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { proof, problemOf, bodyOf } = useOwnerProof();
  const available = {
    app: true,
    sms: user.meta.phone_verified && proof === 'password',
    email: user.meta.email_verified,
  };
  const form = useForm<{ method: MfaMethod; password: string }>(
    { method: 'app', password: '' },
    {
      check: ({ password }) => ({ password: problemOf(password) }),
      send: ({ method, password }) =>
        runMutation({ call: enrollMfa, body: { method, ...bodyOf(password) } }, async (answer) => {
          await saveStep('mfaAccessToken', answer.mfa_access_token, {
            ...answer,
            mfa_method: method,
          });
          await navigate(
            method === 'app' ? '/security/activation-app' : '/security/mfa-activation',
          );
        }),
    },
  );
  return (
    <Form {...form.frame} action={t('mfa.set_up')}>
      <p className="text-soft">{t('mfa.intro')}</p>
      <ChoiceField
        {...form.field('method')}
        legend={t('mfa.choose')}
        choices={(['app', 'sms', 'email'] as const)
          .filter((value) => available[value])
          .map((value) => ({ value, label: t(`mfa.method.${value}`) }))}
      />
      <OwnerProofField {...form.field('password')} proof={proof} />
    </Form>
  );
}

export function MfaPage(): ReactElement {
  const { t } = useTranslation();
  const { user, settings } = useSession();
  const required = isBlockedBy('mfa_required', user, settings);
  const [heldAtFirst] = useState(required);
  if (heldAtFirst && !required) return <Navigate to={readReturnPath() ?? '/'} replace />;
  return (
    <Page title={t('mfa.title')}>
      {required && (
        <Notice tone="waiting" icon={ShieldAlert}>
          {t('errors.mfa_required')}
        </Notice>
      )}
      {user.mfa_conf ? <ManageMfa conf={user.mfa_conf} /> : <Enroll user={user} />}
      {required && <Button onClick={signOut}>{t('auth.sign_out')}</Button>}
    </Page>
  );
}
