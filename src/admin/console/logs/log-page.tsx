import { ScrollText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listLogs } from '#common/console/api/admin-records.ts';
import { wordEvent } from '#common/console/word-records.ts';
import { LOG_TYPES, type LogType } from '#common/platform/audit.ts';
import { timeColumn } from '#src/admin/console/audit/time-column.tsx';
import { useTextLookup } from '#src/admin/console/audit/use-text-lookup.ts';
import { Badge } from '#src/components/badge.tsx';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { useCan } from '#src/staff/use-can.ts';

const WORDS = {
  access: 'access',
  'sign-ins': 'sign_ins',
  messages: 'messages',
  errors: 'errors',
} as const;
const TONES: Record<string, string> = {
  sent: 'success',
  queued: 'pending',
  unconfirmed: 'pending',
};

export function LogPage({ type }: { type: LogType }): ReactElement {
  const { t } = useTranslation();
  const lookup = useTextLookup();
  const can = useCan();
  const words = WORDS[type];
  const ofPeople = type === 'access' || type === 'sign-ins';
  return (
    <TabbedPage
      title={t('console.menu.logs')}
      tabs={LOG_TYPES.map((each) => ({
        to: `/admin/logs/${each}`,
        label: t(`records.log.${WORDS[each]}`),
      }))}
    >
      <ResourceList
        label={t(`records.log.${words}`)}
        call={listLogs}
        params={{ type }}
        scope={{ time_zone: deviceTimeZone() }}
        searchLabel={t(`records.search.${words}`)}
        filters={[
          'days',
          ...(words === 'access'
            ? []
            : [
                {
                  name: 'failed',
                  label: t('records.show'),
                  choices: [{ value: 'true', label: t(`records.failed.${words}`) }],
                },
              ]),
        ]}
        defaultSort="-date"
        exportable
        empty={{ icon: ScrollText, title: t('records.none'), text: t('records.none_text') }}
        columns={[
          timeColumn(t),
          { title: t('records.what'), card: 'title', cell: (row) => wordEvent(lookup, type, row) },
          type !== 'errors' && {
            title: t(ofPeople ? 'records.who' : 'records.recipient'),
            cell: ({ who, who_hidden: hidden, account_id: id }) =>
              who && id !== null && can('User:CanView', id) ? (
                <Link to={`/admin/users/${id}`} className="font-medium text-accent">
                  {who}
                </Link>
              ) : (
                (who ?? t(hidden ? 'records.by.hidden' : 'records.by.person'))
              ),
          },
          type !== 'sign-ins' && {
            title: t('records.detail'),
            cell: ({ detail }) => detail && <span className="wrap-anywhere">{detail}</span>,
          },
          ofPeople && { title: t('records.address'), cell: (row) => row.address },
          type === 'errors' && { title: t('records.times'), count: (row) => row.times },
          type === 'messages' && {
            status: ({ status }) =>
              status && (
                <Badge
                  status={TONES[status] ?? status}
                  label={lookup(`records.status.${status}`) ?? status}
                />
              ),
          },
        ]}
      />
    </TabbedPage>
  );
}
