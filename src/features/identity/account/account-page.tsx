import {
  AtSign,
  BellRing,
  CalendarDays,
  CircleHelp,
  Download,
  FileText,
  KeyRound,
  LifeBuoy,
  LogOut,
  MonitorSmartphone,
  Newspaper,
  Phone,
  Quote,
  Settings,
  ShieldCheck,
  UserX,
  Wallet,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { exportAccount } from '#common/identity/api/profile.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { useDownload } from '#src/lib/use-download.ts';
import { useSession } from '#src/lib/use-session.ts';
import { signOut } from '../auth/sign-out.ts';
import { CloseDialog } from './close-dialog.tsx';
import { OwnContactChange } from './contact-change-notice.tsx';
import { ContactDialog } from './contact-dialog.tsx';
import { JointStatementChoices } from './joint-statement.tsx';
import { useOwnerProof } from './owner-proof.tsx';
import { Avatar, ProfileDialog } from './profile-dialog.tsx';

function SignOutButton(): ReactElement {
  const { t } = useTranslation();
  return (
    <Button icon={LogOut} onClick={signOut}>
      {t('auth.sign_out')}
    </Button>
  );
}

function ContentLinks(): ReactElement {
  const { t } = useTranslation();
  return (
    <Rows>
      <Row icon={CalendarDays} label={t('events.title')} to="/events" />
      <Row icon={Newspaper} label={t('content.news')} to="/news" />
      <Row icon={CircleHelp} label={t('content.faqs')} to="/faqs" />
      <Row icon={Quote} label={t('content.testimonials')} to="/testimonials" />
    </Rows>
  );
}

export function AccountPage(): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const { user } = useSession();
  const { proof } = useOwnerProof();
  const [open, setOpen] = useState<'profile' | 'phone' | 'email' | 'close'>();
  const close = (): void => setOpen(undefined);
  const download = (): void => downloader.start({ call: exportAccount });
  const shown = { phone: user.phone && maskPhone(user.phone), email: user.email };

  return (
    <Page title={t('account.title')} heading="wide_only">
      <div className="flex items-center gap-3">
        <Avatar user={user} />
        <div className="min-w-0 grow">
          <p className="text-xl leading-tight font-bold">{user.name}</p>
          <p className="text-sm text-soft">{user.church?.name}</p>
        </div>
      </div>
      <OwnContactChange />
      <Button onClick={() => setOpen('profile')}>{t('account.edit')}</Button>
      <Rows title={t('account.signing_in')}>
        {(['phone', 'email'] as const).map((which) => (
          <Row
            key={which}
            icon={which === 'phone' ? Phone : AtSign}
            label={t(`auth.${which}`)}
            detail={shown[which] ?? t('account.none')}
            end={
              user[which] && !user.meta[`${which}_verified`] ? (
                <Badge status="pending" label={t('account.unconfirmed')} />
              ) : undefined
            }
            onClick={() => setOpen(which)}
          />
        ))}
        <Row
          icon={KeyRound}
          label={t(proof === 'password' ? 'account.change_password' : 'account.add_password')}
          detail={proof === null ? t('account.add_password_hint') : undefined}
          to="/security/password/change"
        />
        <Row
          icon={ShieldCheck}
          label={t('mfa.title')}
          detail={t(user.mfa_conf ? 'mfa.on' : 'mfa.off')}
          to="/security/mfa"
        />
        <Row icon={MonitorSmartphone} label={t('account.devices.title')} to="/security/devices" />
      </Rows>
      <Rows>
        {user.user_type !== 'admin' && (
          <Row icon={Wallet} label={t('methods.title')} to="/payment-methods" />
        )}
        <Row icon={BellRing} label={t('channels.title')} to="/notifications/settings" />
        <Row icon={Settings} label={t('account.settings')} to="/settings" />
        <Row icon={LifeBuoy} label={t('support.title')} to="/support" />
      </Rows>
      <ContentLinks />
      <Rows title={t('account.your_data')}>
        <Row icon={FileText} label={t('auth.privacy.title')} to="/privacy" />
        <Row icon={Download} label={t('account.download')} onClick={download} />
        <Row icon={UserX} label={t('account.close')} onClick={() => setOpen('close')} />
      </Rows>
      <SignOutButton />
      {/* It is fetched, and comes last so that it moves nothing from under a thumb. */}
      {user.user_type !== 'admin' && <JointStatementChoices />}
      {open === 'profile' && <ProfileDialog user={user} onClose={close} />}
      {(open === 'phone' || open === 'email') && (
        <ContactDialog user={user} which={open} onClose={close} />
      )}
      {open === 'close' && <CloseDialog onClose={close} />}
    </Page>
  );
}
