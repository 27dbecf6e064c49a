import { Check, CircleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { confirmEmail } from '#common/identity/api/auth.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { HeroPage } from '#src/components/hero-page.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { PasswordField } from '#src/components/password-field.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { reportEndedSessions } from '#src/lib/abandoned-sessions.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { session } from '#src/offline/current-session.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { readKeys } from '#src/offline/key-store.ts';
import { readReturnPath } from './return-path.ts';
import { beginSession } from './sign-in.ts';
import { clearSteps, useLinkToken } from './step-token.ts';

type Ownership = CallInput<typeof confirmEmail>['body'];

/** For a link that is opened on another device than the one that asked for it. */
function AskPassword({
  confirm,
}: {
  confirm: (proof: Ownership) => Promise<Failure | undefined>;
}): ReactElement {
  const { t } = useTranslation();
  const form = useForm(
    { password: '' },
    { check: ({ password }) => ({ password: requiredProblem(t, password) }), send: confirm },
  );
  return (
    <Page title={t('auth.confirm_email')}>
      <p className="text-soft">{t('auth.link_needs_password')}</p>
      <Form {...form.frame} action={t('auth.continue')}>
        <PasswordField {...form.field('password')} label={t('auth.password')} />
      </Form>
      <p className="text-sm text-soft">{t('auth.link_not_asked')}</p>
    </Page>
  );
}

/** Where a code leads, and where a mailed link opens. */
export function RegisteredPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const user = useSignal(session)?.user;
  const [refused, setRefused] = useState<{ bearer: string; failure: Failure }>();
  const confirm = (bearer: string, body: Ownership): Promise<Failure | undefined> =>
    runMutation(
      { call: confirmEmail, body },
      async (answer) => {
        setRefused(undefined);
        await clearSteps();
        await navigate('.', { replace: true });
        if (!('access_token' in answer)) return;
        // Whoever is signed in here stays so.
        await (session.get() ? reportEndedSessions(answer.session._id) : beginSession(answer));
      },
      { bearer },
    );
  const confirming = useLinkToken(async (bearer) => {
    const [kept] = await readKeys(['confirmAccountToken']);
    const failure = await confirm(bearer, typeof kept === 'string' ? { device_token: kept } : {});
    if (failure) setRefused({ bearer, failure });
  });
  const failure = refused?.failure;
  if (refused?.failure.code === 'wrong_password')
    return <AskPassword confirm={(proof) => confirm(refused.bearer, proof)} />;
  if (failure?.kind === 'unanswered')
    return <LoadFailure failure={failure} onRetry={() => location.reload()} />;
  if (confirming && !failure) return <Skeleton />;

  const next = user ? 'auth.confirmed_text' : 'auth.confirmed_sign_in';
  return (
    <HeroPage
      icon={failure ? CircleAlert : Check}
      tone={failure ? 'bad' : 'good'}
      title={t(failure ? 'auth.link_dead' : 'auth.confirmed')}
      text={t(failure ? 'auth.link_dead_text' : next)}
    >
      <ButtonLink to={user ? (readReturnPath() ?? '/') : '/auth/login'} look="main">
        {t(user ? 'auth.continue' : 'shell.sign_in')}
      </ButtonLink>
      {user?.user_type === 'member' && user.phone && !user.meta.phone_verified && (
        <ButtonLink to="/auth/verify-phone">{t('auth.confirm_phone')}</ButtonLink>
      )}
    </HeroPage>
  );
}
