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
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { signOut } from '../auth/sign-out.ts';

export function PasswordPage({ expired = false }: { expired?: boolean }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const rules = useSession().settings.password_complexity_settings;
  const form = useForm(
    { current_password: '', password: '' },
    {
      check: ({ current_password, password }) => ({
        current_password: requiredProblem(t, current_password),
        password: isWeak(password, rules) && t('errors.weak_password'),
      }),
      send: (body) =>
        runMutation({ call: changePassword, body }, () => {
          dispatch(showToast(t('auth.password_set')));
          return expired ? changeUser({ password_expired: false }) : navigate('/auth/account');
        }),
    },
  );
  return (
    <Page title={t(expired ? 'account.password_expired' : 'account.change_password')}>
      <p className="text-soft">{t('account.password_text')}</p>
      <Form {...form.frame} action={t('auth.save_password')}>
        <PasswordField {...form.field('current_password')} label={t('account.current_password')} />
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
