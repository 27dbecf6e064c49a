import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router-dom';
import { changePassword } from '#common/identity/api/profile.ts';
import { Button } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { Page } from '#src/components/page.tsx';
import { isWeak, PasswordField } from '#src/components/password-field.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { changeUser, useSession } from '#src/lib/use-session.ts';
import { signOut } from '../auth/sign-out.ts';
import { OwnerProofField, useOwnerProof } from './owner-proof.tsx';

export function PasswordPage({ expired = false }: { expired?: boolean }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const rules = useSession().settings.password_complexity_settings;
  const { proof, problemOf, bodyOf } = useOwnerProof();
  const adding = proof !== 'password';
  const form = useForm(
    { current_password: '', password: '' },
    {
      check: ({ current_password, password }) => ({
        current_password: problemOf(current_password),
        password: isWeak(password, rules) && t('errors.weak_password'),
      }),
      send: ({ current_password: typed, password }) => {
        const { fact, password: current_password } = bodyOf(typed);
        const body = { current_password, fact, password };
        return runMutation({ call: changePassword, body }, async () => {
          dispatch(showToast(t('auth.password_set')));
          await changeUser({ password_expired: false, confirms_with: 'password' });
          if (!expired) await navigate('/auth/account');
        });
      },
    },
  );
  const changing = expired ? 'account.password_expired' : 'account.change_password';
  const why = expired ? 'account.password_needed_text' : 'account.add_password_text';
  return (
    <Page title={t(adding ? 'account.add_password' : changing)}>
      <p className="text-soft">
        {adding && t(why)} {t('account.password_text')}
      </p>
      <Form {...form.frame} action={t('auth.save_password')}>
        <OwnerProofField
          {...form.field('current_password')}
          proof={proof}
          passwordLabel={t('account.current_password')}
        />
        <PasswordField {...form.field('password')} label={t('auth.new_password')} rules={rules} />
      </Form>
      {expired && (
        <Button look="quiet" onClick={signOut}>
          {t('auth.sign_out')}
        </Button>
      )}
    </Page>
  );
}
