import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { USER_TYPES } from '#common/identity/access/permissions.ts';
import type { AccountDetail, ListedAccount } from '#common/identity/api/admin-users.ts';
import type { Call } from '#common/platform/api/call.ts';
import { nameIn } from '#common/platform/languages.ts';
import { Badge } from '#src/components/badge.tsx';
import { choicesOf } from '#src/staff/choices.ts';
import { RowLink, type Column, type ColumnDef } from '#src/staff/data-table.tsx';
import { statusFilter, type Filter } from '#src/staff/filter-bar.tsx';
import { formatDayOf } from '#src/staff/format.ts';
import { InvitationBadge } from '#src/staff/invitation-badge.tsx';

const STATUSES = ['active', 'pending_confirmation', 'deactivated', 'closed'] as const;

export function accountStatusFilter(t: TFunction): Filter {
  return statusFilter(t, STATUSES, (value) => t(`people.status.${value}`));
}

export function typeFilter(t: TFunction): Filter {
  return {
    name: 'user_type',
    label: t('people.type'),
    choices: choicesOf(USER_TYPES, (value) => t(`people.types.${value}`)),
  };
}

export function StatusBadge({
  account: { status, invited, invitation },
}: {
  account: Pick<ListedAccount, 'status'> & Partial<Pick<ListedAccount, 'invited' | 'invitation'>>;
}): ReactElement {
  const { t } = useTranslation();
  if (invitation && status === 'pending_confirmation')
    return <InvitationBadge state={invitation} />;
  const label =
    invited && status === 'pending_confirmation'
      ? t('church.user_status.invited')
      : t(`people.status.${status}`);
  return <Badge status={status === 'deactivated' ? 'revoked' : status} label={label} />;
}

export function rolesLabel(roles: ListedAccount['roles'], language: string): string {
  return roles
    .map(({ names, church }) => nameIn(names, language) + (church ? ` (${church.name})` : ''))
    .join(', ');
}

/** The columns of any list of accounts, with a list's own in the middle. */
export function accountColumns(
  t: TFunction,
  section: 'users' | 'admins',
  own: Column<ListedAccount>[],
): ColumnDef<ListedAccount>[] {
  return [
    {
      title: t('people.name'),
      sort: 'name',
      card: 'title',
      cell: (row) => (
        <RowLink to={`/admin/${section}/${row._id}`}>{row.name || t('people.no_name')}</RowLink>
      ),
    },
    {
      title: t('auth.email'),
      card: 'under',
      cell: (row) => <span className="wrap-anywhere">{row.email}</span>,
    },
    ...own,
    {
      title: t('people.joined'),
      sort: 'date',
      card: 'hidden',
      cell: (row) => <span className="whitespace-nowrap">{formatDayOf(row.created_at)}</span>,
    },
    { status: (row) => <StatusBadge account={row} /> },
  ];
}

/** The calls are defined for users. Admins have the same ones, under their own path. */
export function forAccount<C extends Call>({ user_type }: AccountDetail, call: C): C {
  return user_type === 'admin' ? { ...call, path: call.path.replace('/users/', '/admins/') } : call;
}
