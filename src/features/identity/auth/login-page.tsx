import type { ParseKeys } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { login } from '#common/identity/api/auth.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { Page } from '#src/components/page.tsx';
import { PasswordField } from '#src/components/password-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { usernameProblem, requiredProblem, USERNAME_INPUT } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { NumberForm } from '../code/number-form.tsx';
import { offersCodes, useRegistrationSettings } from './auth-api.ts';
import { KeepSignedInField, keepSignedInByDefault } from './keep-signed-in.tsx';
import { SignInNotices, UnfinishedRegistration } from './sign-in-notices.tsx';
import { continueSignIn, deviceSecret } from './sign-in.ts';

const DEMO_ROLES: Record<string, ParseKeys | undefined> = {
  member: 'auth.demo.member',
  member2: 'auth.demo.member2',
  grace: 'auth.demo.grace',
  counter: 'auth.demo.counter',
  bethel: 'auth.demo.bethel',
  district: 'auth.demo.district',
  area: 'auth.demo.area',
  hq: 'auth.demo.hq',
  admin: 'auth.demo.admin',
  newchurch: 'auth.demo.newchurch',
  pending: 'auth.demo.pending',
  declined: 'auth.demo.declined',
};

export function LoginPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useReportFailure();
  const settings = useRegistrationSettings().data;
  const byCode = offersCodes(settings);

  const signIn = (body: {
    username: string;
    password: string;
    keep_signed_in: boolean;
  }): Promise<Failure | undefined> =>
    runMutation({ call: login, body: { ...body, device_secret: deviceSecret() } }, (answer) =>
      continueSignIn(navigate, answer),
    );
  const form = useForm(
    { username: '', password: '', keep_signed_in: keepSignedInByDefault() },
    {
      check: ({ username, password }) => ({
        username: usernameProblem(t, username),
        password: requiredProblem(t, password),
      }),
      send: signIn,
    },
  );

  return (
    <Page title={t('shell.sign_in')}>
      <SignInNotices />
      <UnfinishedRegistration />
      {byCode && (
        <>
          <NumberForm onSent={() => navigate('/auth/code')} />
          <h2 className="mt-2 flex items-center gap-3 text-sm font-semibold text-soft before:h-px before:grow before:bg-edge after:h-px after:grow after:bg-edge">
            {t('auth.code.or_password')}
          </h2>
        </>
      )}
      <Form {...form.frame} action={t('shell.sign_in')} look={byCode ? 'plain' : 'main'}>
        <TextField {...form.field('username')} {...USERNAME_INPUT} label={t('auth.username')} />
        <PasswordField {...form.field('password')} label={t('auth.password')} />
        <KeepSignedInField {...form.field('keep_signed_in')} />
      </Form>
      <div className="flex flex-col gap-2">
        <ButtonLink to="/auth/forgot-password" look="quiet">
          {t('auth.forgot')}
        </ButtonLink>
        <ButtonLink to="/auth/register">{t('auth.register')}</ButtonLink>
        <ButtonLink to="/give" look="quiet">
          {t('auth.as_guest')}
        </ButtonLink>
        <ButtonLink to="/faqs" look="quiet">
          {t('content.faqs')}
        </ButtonLink>
      </div>
      {settings && settings.demo_logins.length > 0 && (
        <section className="card p-3">
          <h2 className="mb-2 text-sm font-semibold">{t('auth.demo_logins')}</h2>
          <div className="grid grid-cols-2 gap-2 text-sm">
            {settings.demo_logins.map(({ role, username, password }) => {
              const label = DEMO_ROLES[role];
              return (
                <Button
                  key={role}
                  className="px-2! leading-tight"
                  onClick={() => report(signIn({ ...form.values, username, password }))}
                >
                  {label ? t(label) : username}
                </Button>
              );
            })}
          </div>
        </section>
      )}
    </Page>
  );
}
