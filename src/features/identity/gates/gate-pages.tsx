import { CircleAlert, Compass, DoorClosed, Hourglass, Lock, UserMinus, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate } from 'react-router-dom';
import { Button, buttonClass } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { useSession } from '#src/lib/use-session.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/session.ts';
import { useRegistrationSettings } from '../auth/auth-api.ts';
import { signOut } from '../auth/sign-out.ts';
import { useNotifications } from '../notifications/notifications-api.ts';

const GATE_ICONS = {
  maintenance: Wrench,

  church_pending: Hourglass,
  church_declined: CircleAlert,
};
const REFUSAL_ICONS = { closed: DoorClosed, not_authorized: Lock, not_found: Compass };

/** Where a signed-in user waits. The guards move them on as soon as the gate opens. */
export function GatePage({ gate }: { gate: keyof typeof GATE_ICONS }): ReactElement {
  const { t } = useTranslation();
  const profile = useSession().user.church_profile;
  const title = t(`auth.gate.${gate}.title`);
  const declined = gate === 'church_declined';
  return (
    <Page title={title} heading="own">
      <Hero
        as="h1"
        icon={GATE_ICONS[gate]}
        tone={declined ? 'bad' : 'waiting'}
        title={title}
        text={t(`auth.gate.${gate}.text`, { church: profile?.name })}
      />
      {declined && profile?.decline_reason && (
        <Notice tone="bad" icon={CircleAlert}>
          {profile.decline_reason}
        </Notice>
      )}
      {gate !== 'maintenance' && (
        <>
          {declined && (
            <Link to="/auth/church-verification/declined/mend" className={buttonClass('main')}>
              {t('auth.gate.mend')}
            </Link>
          )}
          <Link to="/support" className={buttonClass('plain')}>
            {t('support.title')}
          </Link>
          <Link to="/auth/account" className={buttonClass('plain')}>
            {t('account.title')}
          </Link>
        </>
      )}
      <Button look="quiet" onClick={signOut}>
        {t('auth.sign_out')}
      </Button>
    </Page>
  );
}

export function SignUpsClosedPage(): ReactElement {
  const { confirmed, data } = useRegistrationSettings();
  return confirmed && data?.allow_sign_ups ? (
    <Navigate to="/auth/register" replace />
  ) : (
    <RefusalPage kind="closed" />
  );
}

/** A member who is turned away may be a church's user who has just been removed. */
function MemberRefusal(): ReactElement {
  const { t } = useTranslation();
  const removal = useNotifications(1).data?.data.find(({ kind }) => kind === 'role_removed');
  if (!removal) return <RefusalPage kind="not_authorized" />;
  const title = t('auth.removed.title', { church: removal.values.church });
  return (
    <Page title={title} heading="own">
      <Hero as="h1" icon={UserMinus} title={title} text={t('auth.removed.text')} />
      <Link to="/" className={buttonClass('main')}>
        {t('auth.to_start')}
      </Link>
    </Page>
  );
}

export function NotAuthorizedPage(): ReactElement {
  const isMember = useSignal(session)?.user.user_type === 'member';
  return isMember ? <MemberRefusal /> : <RefusalPage kind="not_authorized" />;
}

export function RefusalPage({ kind }: { kind: keyof typeof REFUSAL_ICONS }): ReactElement {
  const { t } = useTranslation();
  const title = t(`auth.refusal.${kind}.title`);
  return (
    <Page title={title} heading="own">
      <Hero
        as="h1"
        icon={REFUSAL_ICONS[kind]}
        title={title}
        text={t(`auth.refusal.${kind}.text`)}
      />
      <Link to="/" className={buttonClass('main')}>
        {t('auth.to_start')}
      </Link>
    </Page>
  );
}
