import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { chooseChannels } from '#common/identity/api/profile.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { Page } from '#src/components/page.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { changeUser, useSession } from '#src/lib/use-session.ts';
import { AnnouncementsSwitch } from './opt-out.tsx';
import { usePush } from './push.ts';

export function ChannelsPage(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { user, session: current } = useSession();
  const push = usePush();
  const choose = (body: { sms?: boolean; email?: boolean }): void =>
    report(runMutation({ call: chooseChannels, body }, changeUser));
  const to = {
    sms: user.meta.phone_verified && user.phone ? maskPhone(user.phone) : t('channels.no_phone'),
    email: (user.meta.email_verified && user.email) || t('channels.no_email'),
  };

  return (
    <Page title={t('channels.title')}>
      <p className="text-soft">{t('channels.text')}</p>
      <div className="card flex flex-col divide-y divide-line px-4 *:py-2.5">
        {push.state === 'on' || push.state === 'off' ? (
          <SwitchField
            label={t('channels.push')}
            hint={t(
              current.keep_signed_in ? 'channels.push_hint' : 'channels.push_while_signed_in',
            )}
            checked={push.state === 'on'}
            onChange={push.turn}
          />
        ) : (
          <p className="font-medium">
            {t('channels.push')}{' '}
            <span className="block text-sm font-normal text-soft">
              {t(`channels.push_${push.state ?? 'unknown'}`)}
            </span>
          </p>
        )}
        {(['sms', 'email'] as const).map((channel) => (
          <SwitchField
            key={channel}
            label={t(`channels.${channel}`)}
            hint={to[channel]}
            checked={user.notification_channels[channel]}
            onChange={(on) => choose({ [channel]: on })}
          />
        ))}
      </div>
      <div className="card px-4 py-2.5">
        <AnnouncementsSwitch />
      </div>
      <p className="text-sm text-soft">{t('channels.always')}</p>
    </Page>
  );
}
