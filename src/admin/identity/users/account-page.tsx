import { FileClock, KeyRound } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { getAdmin, getUser, type AccountDetail } from '#common/identity/api/admin-users.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { Badge } from '#src/components/badge.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { AccountActions } from './account-actions.tsx';
import { StatusBadge, rolesLabel } from './account-labels.tsx';
import { GivingPanel } from './giving-panel.tsx';

function Details({ account }: { account: AccountDetail }): ReactElement {
  const { t, i18n } = useTranslation();
  const { email, phone, meta, mfa_method: mfa, last_seen_at: seenAt } = account;
  const marked = (contact: string | null, confirmed: boolean): ReactNode =>
    contact && (
      <>
        <span className="wrap-anywhere">{contact}</span>{' '}
        {!confirmed && <Badge status="pending" label={t('account.unconfirmed')} />}
      </>
    );
  return (
    <section className="card px-4 pt-4 lg:col-span-3">
      <div className="flex items-center gap-3 pb-4">
        {account.avatar_url && (
          <img src={account.avatar_url} alt={t('people.photo')} className="size-16 rounded-full" />
        )}
        <h2 className="grow font-semibold">{t(`people.types.${account.user_type}`)}</h2>
        <StatusBadge account={account} />
      </div>
      <Facts
        rows={[
          [t('auth.email'), marked(email, meta.email_verified)],
          [t('auth.phone'), marked(phone && maskPhone(phone), meta.phone_verified)],
          [t('home.church.title'), account.church?.name],
          [t('people.roles'), rolesLabel(account.roles, i18n.language)],
          [t('console.menu.groups'), account.groups.map(({ name }) => name).join(', ')],
          [t('settings.language'), t(`people.languages.${account.language}`)],
        ]}
      />
      <Facts
        rows={[
          [t('mfa.title'), mfa ? t(`mfa.method.${mfa}`) : t('mfa.off')],
          [t('people.joined'), formatTime(account.created_at)],
          [t('people.last_seen'), seenAt && formatTime(seenAt)],
        ]}
      />
    </section>
  );
}

/** One account, as a user's or as an admin's page. */
export function AccountPage({ section }: { section: 'users' | 'admins' }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const id = useParams().id ?? '';
  const query = useStaffQuery({ call: section === 'admins' ? getAdmin : getUser, params: { id } });
  const title = query.data ? query.data.name || t('people.no_name') : t(`console.menu.${section}`);
  return (
    <InnerPage title={title} up={{ to: `/admin/${section}`, label: t(`console.menu.${section}`) }}>
      <Loaded query={query}>
        {(account) => {
          const giving =
            account.user_type !== 'admin' && can('Gift:CanView') && can('Giver:CanView');
          return (
            <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-5 lg:grid-rows-[auto_1fr]">
              <Details account={account} />
              <div className="flex flex-col gap-4 lg:col-span-2 lg:row-span-2">
                <AccountActions account={account} />
                {(can('Permission:CanView', id) || can('AuditTrail:CanView')) && (
                  <Rows>
                    {can('Permission:CanView', id) && (
                      <Row
                        icon={KeyRound}
                        label={t('people.rights')}
                        to={`/admin/permissions/people/${id}`}
                      />
                    )}
                    {can('AuditTrail:CanView') && (
                      <Row
                        icon={FileClock}
                        label={t('people.history')}
                        to={`/admin/audit?subject_id=${id}`}
                      />
                    )}
                  </Rows>
                )}
              </div>
              {giving && <GivingPanel id={id} />}
            </div>
          );
        }}
      </Loaded>
    </InnerPage>
  );
}
