import { CircleAlert, Compass, DoorClosed, Hourglass, Lock, UserMinus, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { HeroPage } from '#src/components/hero-page.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useSession } from '#src/lib/use-session.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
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
  const declined = gate === 'church_declined';
  return (
    <HeroPage
      icon={GATE_ICONS[gate]}
      tone={declined ? 'bad' : 'waiting'}
      title={t(`auth.gate.${gate}.title`)}
      text={t(`auth.gate.${gate}.text`, { church: profile?.name })}
    >
      {declined && profile?.decline_reason && (
        <Notice tone="bad" icon={CircleAlert}>
          {profile.decline_reason}
        </Notice>
      )}
      {gate !== 'maintenance' && (
        <>
          {declined && (
            <ButtonLink to="/auth/church-verification/declined/mend" look="main">
              {t('auth.gate.mend')}
            </ButtonLink>
          )}
          <ButtonLink to="/support">{t('support.title')}</ButtonLink>
          <ButtonLink to="/auth/account">{t('account.title')}</ButtonLink>
        </>
      )}
      <Button look="quiet" onClick={signOut}>
        {t('auth.sign_out')}
      </Button>
    </HeroPage>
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
  return (
    <HeroPage
      icon={UserMinus}
      title={t('auth.removed.title', { church: removal.values.church })}
      text={t('auth.removed.text')}
    >
      <ButtonLink to="/" look="main">
        {t('auth.to_start')}
      </ButtonLink>
    </HeroPage>
  );
}

export function NotAuthorizedPage(): ReactElement {
  const isMember = useSignal(session)?.user.user_type === 'member';
  return isMember ? <MemberRefusal /> : <RefusalPage kind="not_authorized" />;
}

export function RefusalPage({ kind }: { kind: keyof typeof REFUSAL_ICONS }): ReactElement {
  const { t } = useTranslation();
  return (
    <HeroPage
      icon={REFUSAL_ICONS[kind]}
      title={t(`auth.refusal.${kind}.title`)}
      text={t(`auth.refusal.${kind}.text`)}
    >
      <ButtonLink to="/" look="main">
        {t('auth.to_start')}
      </ButtonLink>
    </HeroPage>
  );
}
