import { Check, CircleAlert, MailOpen, MailX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import {
  acceptInvitationByLink,
  checkInvitation,
  declineInvitation,
} from '#common/identity/api/invitations.ts';
import type { PasswordRules } from '#common/identity/passwords.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Form } from '#src/components/form.tsx';
import { HeroPage } from '#src/components/hero-page.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { isWeak, PasswordField } from '#src/components/password-field.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { refreshUser } from '../account/save-profile.ts';
import { useRegistrationSettings } from './auth-api.ts';
import { keepOnOneLine } from './code-step.tsx';
import { endSession } from './sign-out.ts';
import { useLinkToken } from './step-token.ts';

type Offer = CallOutput<typeof checkInvitation> & { bearer: string };
type Ending = 'accepted' | 'declined' | 'dead' | 'taken';

const ENDINGS = {
  accepted: { icon: Check, tone: 'good' },
  declined: { icon: MailX, tone: 'neutral' },
  dead: { icon: CircleAlert, tone: 'bad' },
  taken: { icon: CircleAlert, tone: 'bad' },
} as const;

function shownContact(contact: string): string {
  return contact.includes('@') ? contact : keepOnOneLine(formatPhone(contact));
}

interface AnswerProps {
  offer: Offer;
  rules: PasswordRules;
  onEnd: (ending: Ending) => void;
}

function Answer({ offer, rules, onEnd }: AnswerProps): ReactElement {
  const { t, i18n } = useTranslation();
  const report = useReportFailure();
  const brand = useInstallation().name;
  const [declining, setDeclining] = useState(false);
  const { bearer, name, church_name: church, has_account: hasAccount } = offer;
  const unlessDead = (failure: Failure | undefined): Failure | undefined => {
    if (failure?.code !== 'invalid_token') return failure;
    onEnd('dead');
    return undefined;
  };
  const form = useForm(
    { password: '' },
    {
      check: ({ password }) => ({
        password: !hasAccount && isWeak(password, rules) && t('errors.weak_password'),
      }),
      send: (body) =>
        runMutation(
          { call: acceptInvitationByLink, body: hasAccount ? {} : body },
          async () => {
            if (session.get()) await refreshUser();
            onEnd('accepted');
          },
          { bearer },
        ).then(unlessDead),
    },
  );
  const decline = (): void =>
    report(
      runMutation({ call: declineInvitation }, () => onEnd('declined'), { bearer }).then(
        unlessDead,
      ),
    );
  const role = offer.roles.map((names) => nameIn(names, i18n.language)).join(', ');
  return (
    <HeroPage
      icon={MailOpen}
      tone="good"
      title={t('auth.invitation.title', { church: church ?? brand })}
      text={t('auth.invitation.text', { name, role: role || t('auth.demo.admin') })}
    >
      <Form {...form.frame} action={t('auth.invitation.accept')}>
        <p className="wrap-anywhere text-soft">
          {t(hasAccount ? 'auth.invitation.has_account' : 'auth.invitation.new_account', {
            to: shownContact(offer.sent_to),
          })}
        </p>
        {!hasAccount && (
          <PasswordField {...form.field('password')} label={t('auth.new_password')} rules={rules} />
        )}
      </Form>
      <Button look="quiet" onClick={() => setDeclining(true)}>
        {t('auth.invitation.decline')}
      </Button>
      {declining && (
        <Confirm
          title={t('auth.invitation.decline')}
          text={t('auth.invitation.decline_text')}
          action={t('auth.invitation.decline')}
          onConfirm={decline}
          onClose={() => setDeclining(false)}
        />
      )}
    </HeroPage>
  );
}

function Ended({ ending, contact }: { ending: Ending; contact?: string }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const user = useSignal(session)?.user;
  const isInvitee = contact !== undefined && (user?.email === contact || user?.phone === contact);
  const mustSignIn = ending === 'accepted' ? !isInvitee : !user && ending !== 'declined';
  return (
    <HeroPage
      {...ENDINGS[ending]}
      title={t(`auth.invitation.ending.${ending}.title`)}
      text={t(`auth.invitation.ending.${ending}.text`)}
    >
      {mustSignIn ? (
        // Ending a session leads to the sign-in page by itself.
        <Button look="main" onClick={() => void (user ? endSession() : navigate('/auth/login'))}>
          {t('shell.sign_in')}
        </Button>
      ) : (
        <ButtonLink to="/" look="main">
          {t('auth.continue')}
        </ButtonLink>
      )}
    </HeroPage>
  );
}

/** Where an invitation's link opens. Nothing changes until its invitee answers. */
export function InvitationPage(): ReactElement {
  const settings = useRegistrationSettings();
  const [offer, setOffer] = useState<Offer>();
  const [ending, setEnding] = useState<Ending>();
  const [failure, setFailure] = useState<Failure>();
  const hasToken = useLinkToken((bearer) =>
    runMutation({ call: checkInvitation }, (answer) => setOffer({ ...answer, bearer }), {
      bearer,
    }).then(setFailure),
  );
  if (ending) return <Ended ending={ending} contact={offer?.sent_to} />;
  if (failure?.kind === 'unanswered')
    return <LoadFailure failure={failure} onRetry={() => location.reload()} />;
  if (failure || !hasToken)
    return <Ended ending={failure?.code === 'contact_taken' ? 'taken' : 'dead'} />;
  if (!offer) return <Skeleton />;
  return (
    <Loaded query={settings}>
      {(data) => (
        <Answer offer={offer} rules={data.password_complexity_settings} onEnd={setEnding} />
      )}
    </Loaded>
  );
}
