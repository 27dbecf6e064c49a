import { Check, CircleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router-dom';
import type { confirmEmail } from '#common/api/auth.ts';
import { buttonClass } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { session } from '#src/offline/session.ts';
import { useLinkToken } from './use-link-token.ts';
import { readWanted } from './wanted-page.ts';

/** Where a code leads, and where a mailed link opens. */
export function RegisteredPage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const user = useSignal(session)?.user;
  const [failure, setFailure] = useState<Failure>();
  const confirming = useLinkToken((bearer) =>
    attempt<typeof confirmEmail>(
      { method: 'POST', path: 'auth/confirm-email', body: {} },
      () => navigate('.', { replace: true }),
      { bearer },
    ).then(setFailure),
  );
  if (failure?.kind === 'unanswered')
    return <LoadFailure failure={failure} onRetry={() => location.reload()} />;
  if (confirming && !failure) return <Skeleton />;

  const title = t(failure ? 'auth.link_dead' : 'auth.confirmed');
  const next = user ? 'auth.confirmed_text' : 'auth.confirmed_sign_in';
  return (
    <Page title={title} heading="own">
      <Hero
        as="h1"
        icon={failure ? CircleAlert : Check}
        tone={failure ? 'bad' : 'good'}
        title={title}
        text={t(failure ? 'auth.link_dead_text' : next)}
      />
      <Link to={user ? (readWanted() ?? '/') : '/auth/login'} className={buttonClass('main')}>
        {t(user ? 'auth.continue' : 'shell.sign_in')}
      </Link>
      {user?.user_type === 'member' && user.phone && !user.meta.phone_verified && (
        <Link to="/auth/verify-phone" className={buttonClass('plain')}>
          {t('auth.confirm_phone')}
        </Link>
      )}
    </Page>
  );
}
