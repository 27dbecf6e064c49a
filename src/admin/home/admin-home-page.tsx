import { Lock } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { abilityFrom } from '#common/access/ability.ts';
import type { updateSettings } from '#common/api/administration.ts';
import type { PublicSettings } from '#common/api/user.ts';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { showToast } from '#src/lib/feedback.ts';
import { useSession } from '#src/lib/use-user.ts';
import { changeSession } from '#src/offline/session.ts';
import { InviteForm } from './invite-form.tsx';

const SWITCHES = [
  ['general_settings', 'enable_maintenance_mode'],
  ['general_settings', 'allow_sign_ups'],
  ['security_settings', 'require_admin_mfa'],
  ['security_settings', 'require_church_phone_verification'],
] as const;

function keep(settings: PublicSettings): Promise<void> {
  return changeSession(
    (current) => current && { ...current, check: { ...current.check, settings } },
  );
}

export default function AdminHomePage(): ReactElement {
  const { t } = useTranslation();
  const report = useReport();
  const dispatch = useDispatch();
  const { user, settings } = useSession();
  const [invited, setInvited] = useState(0);
  const ability = abilityFrom(user.ability);
  const [maySet, mayInvite] = [ability.can('Setting:CanUpdate'), ability.can('Admin:CanCreate')];
  const values = { ...settings, ...settings.security_settings };
  return (
    <Page title={t('home.admin.title')}>
      {maySet && (
        <section className="card flex flex-col gap-3 p-4">
          <h2 className="font-semibold">{t('settings.title')}</h2>
          {SWITCHES.map(([name, key]) => (
            <SwitchField
              key={key}
              label={t(`home.admin.switch.${key}.label`)}
              hint={t(`home.admin.switch.${key}.hint`)}
              checked={values[key]}
              onChange={(on) =>
                report(
                  attempt<typeof updateSettings>(
                    {
                      method: 'PUT',
                      path: 'admin/settings/:name',
                      params: { name },
                      body: { [key]: on },
                    },
                    keep,
                  ),
                )
              }
            />
          ))}
        </section>
      )}
      {mayInvite && (
        <section className="card flex flex-col gap-3 p-4">
          <h2 className="font-semibold">{t('home.admin.invite')}</h2>
          <InviteForm
            key={invited}
            onInvited={() => {
              setInvited(invited + 1);
              dispatch(showToast(t('home.admin.invited')));
            }}
          />
        </section>
      )}
      {!maySet && !mayInvite && (
        <Notice tone="neutral" icon={Lock}>
          {t('home.admin.limited')}
        </Notice>
      )}
    </Page>
  );
}
