import { Plug, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listApiKeys, revokeApiKey, type ApiKey } from '#common/identity/api/api-keys.ts';
import { formatDay } from '#common/platform/days.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { NewKeyDialog } from './new-key-dialog.tsx';

const STATUSES = ['active', 'suspended', 'rights_lost', 'expired', 'revoked'] as const;

export function KeyList(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const [open, setOpen] = useState<ApiKey | 'new'>();
  const close = (): void => setOpen(undefined);
  const revoke = ({ _id: id }: ApiKey): void =>
    runAction({ call: revokeApiKey, params: { id } }, t('access.keys.revoked'));
  return (
    <>
      <ResourceList
        label={t('console.menu.api_keys')}
        call={listApiKeys}
        searchLabel={t('history.search')}
        filters={[statusFilter(t, STATUSES, (value) => t(`access.keys.status.${value}`))]}
        defaultSort="-date"
        actions={
          can('ApiKey:CanCreate') && (
            <Button icon={Plus} onClick={() => setOpen('new')}>
              {t('access.keys.add')}
            </Button>
          )
        }
        empty={{ icon: Plug, title: t('access.keys.none'), text: t('access.keys.text') }}
        columns={[
          {
            title: t('people.name'),
            sort: 'name',
            card: 'title',
            cell: (key) => (
              <span className="font-medium">
                {key.name}{' '}
                <code className="font-normal whitespace-nowrap text-soft">…{key.ends_with}</code>
              </span>
            ),
          },
          {
            title: t('access.keys.reads'),
            card: 'under',
            cell: (key) =>
              key.scopes
                .map((scope) => {
                  const name = t(`access.keys.scope.${scope}`);
                  return key.lost_scopes.includes(scope)
                    ? t('access.keys.lost_scope', { name })
                    : name;
                })
                .join(', '),
          },
          {
            title: t('home.church.title'),
            cell: (key) => key.church?.name ?? t('access.keys.all_churches'),
          },
          {
            title: t('access.keys.made'),
            sort: 'date',
            cell: (key) => (
              <>
                {key.created_by}{' '}
                <span className="block text-soft">{formatTime(key.created_at)}</span>
              </>
            ),
          },
          {
            title: t('access.keys.last_day'),
            cell: (key) => key.expires_on && formatDay(key.expires_on),
          },
          {
            title: t('access.keys.last_used'),
            cell: (key) =>
              key.last_used_at ? formatTime(key.last_used_at) : t('access.keys.never'),
          },
          {
            status: (key) => (
              <span className="flex items-center justify-between gap-1 max-md:flex-col max-md:items-end">
                <Badge
                  status={
                    key.status === 'suspended' || key.status === 'rights_lost'
                      ? 'inactive'
                      : key.status
                  }
                  label={t(`access.keys.status.${key.status}`)}
                />
                {key.status !== 'revoked' && can('ApiKey:CanDelete', key._id) && (
                  <button
                    type="button"
                    aria-label={`${t('access.keys.revoke')}: ${key.name}`}
                    className="min-h-8 rounded-lg px-2 text-sm font-medium text-bad hover:bg-bad-wash"
                    onClick={() => setOpen(key)}
                  >
                    {t('access.keys.revoke')}
                  </button>
                )}
              </span>
            ),
          },
        ]}
      />
      {open === 'new' ? (
        <NewKeyDialog onClose={close} />
      ) : (
        open && (
          <Confirm
            title={t('access.keys.revoke_title', { name: open.name })}
            text={t('access.keys.revoke_text')}
            action={t('access.keys.revoke')}
            onConfirm={() => revoke(open)}
            onClose={close}
          />
        )
      )}
    </>
  );
}
