import { KeyRound, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { listAccess } from '#common/identity/api/user-access.ts';
import { nameIn } from '#common/platform/languages.ts';
import { StatusBadge, rolesLabel } from '#src/admin/identity/users/account-labels.tsx';
import { Badge } from '#src/components/badge.tsx';
import { ButtonLink } from '#src/components/button.tsx';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { usePermissionLabels } from './permission-schema.ts';

interface ListProps {
  schema: PermissionSchema;
}

function Intro({ kind }: { kind: 'roles' | 'policies' }): ReactElement {
  const { t } = useTranslation();
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 text-sm">
      <p className="text-soft">{t(`access.intro.${kind}`)}</p>
      {useCan()('Permission:CanUpdate') && (
        <ButtonLink to={`/admin/permissions/${kind}/new`} icon={Plus}>
          {t(`access.add.${kind}`)}
        </ButtonLink>
      )}
    </div>
  );
}

export function Origin({ shipped }: { shipped: boolean }): ReactElement {
  const { t } = useTranslation();
  return (
    <span className="whitespace-nowrap">
      <Badge
        status={shipped ? 'shipped' : 'active'}
        label={t(shipped ? 'access.built_in' : 'access.own')}
      />
    </span>
  );
}

export function RoleList({ schema }: ListProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  return (
    <>
      <Intro kind="roles" />
      <DataTable
        label={t('access.tab.roles')}
        rows={schema.roles}
        columns={[
          {
            title: t('people.name'),
            card: 'title',
            cell: (role) => (
              <RowLink to={`/admin/permissions/roles/${role._id}`}>{words.name(role)}</RowLink>
            ),
          },
          {
            title: t('access.description'),
            card: 'under',
            cell: (role) => nameIn(role.descriptions, i18n.language),
          },
          {
            title: t('access.held_by'),
            cell: ({ kind }) =>
              t(kind === 'admin' ? 'access.resource.Admin' : 'access.resource.ChurchUser'),
          },
          { title: t('access.tab.people'), count: (role) => role.holder_count },
          {
            title: t('access.origin'),
            card: 'aside',
            cell: (role) => <Origin shipped={role.shipped} />,
          },
        ]}
      />
    </>
  );
}

export function PolicyList({ schema }: ListProps): ReactElement {
  const { t } = useTranslation();
  const words = usePermissionLabels(schema);
  return (
    <>
      <Intro kind="policies" />
      <DataTable
        label={t('access.tab.policies')}
        rows={schema.policies}
        columns={[
          {
            title: t('people.name'),
            card: 'title',
            cell: (policy) => (
              <RowLink to={`/admin/permissions/policies/${policy._id}`}>
                {words.name(policy)}
              </RowLink>
            ),
          },
          {
            title: t('access.grants'),
            card: 'under',
            cell: (policy) => (
              <span className="line-clamp-2 max-w-xl">{words.grants(policy.grants)}</span>
            ),
          },
          {
            title: t('access.tab.roles'),
            cell: (policy) =>
              schema.roles
                .filter(({ key }) => policy.roles.includes(key))
                .map(words.name)
                .join(', '),
          },
          {
            title: t('access.origin'),
            card: 'aside',
            cell: (policy) => <Origin shipped={policy.shipped} />,
          },
        ]}
      />
    </>
  );
}

/** Every admin role beside the others: what each may do to each resource. */
export function SchemaTable({ schema }: ListProps): ReactElement {
  const { t } = useTranslation();
  const words = usePermissionLabels(schema);
  return (
    <>
      <p className="text-sm text-soft">{t('access.intro.schema')}</p>
      <DataTable
        label={t('access.tab.schema')}
        rows={schema.resources}
        columns={[
          {
            title: t('access.one.resources'),
            card: 'title',
            cell: (resource) => (
              <Link to="/admin/permissions/resources" className="font-medium">
                {words.name(resource)}
              </Link>
            ),
          },
          ...schema.roles
            .filter((role) => role.kind === 'admin')
            .map((role) => ({
              title: words.name(role),
              cell: ({ grants }: PermissionSchema['resources'][number]) =>
                grants
                  .filter(({ _id }) => role.all_grants.includes(_id))
                  .map(words.name)
                  .join(', '),
            })),
        ]}
      />
    </>
  );
}

export function HolderList({ schema }: ListProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  return (
    <>
      <p className="text-sm text-soft">{t('access.intro.people')}</p>
      <ResourceList
        label={t('access.tab.people')}
        call={listAccess}
        searchLabel={t('people.search')}
        filters={[
          {
            name: 'role',
            label: t('access.one.roles'),
            choices: schema.roles.map((role) => ({ value: role.key, label: words.name(role) })),
          },
          {
            name: 'special',
            label: t('access.rules'),
            choices: [{ value: 'true', label: t('access.with_rules') }],
          },
          'church',
        ]}
        defaultSort="name"
        empty={{ icon: KeyRound, title: t('people.none'), text: t('access.intro.people') }}
        columns={[
          {
            title: t('people.name'),
            sort: 'name',
            card: 'title',
            cell: (row) => (
              <RowLink to={`/admin/permissions/people/${row._id}`}>{row.name}</RowLink>
            ),
          },
          {
            title: t('people.type'),
            card: 'hidden',
            cell: (row) => t(`people.types.${row.user_type}`),
          },
          {
            title: t('people.roles'),
            card: 'under',
            cell: (row) => rolesLabel(row.roles, i18n.language),
          },
          {
            title: t('access.rules'),
            cell: (row) =>
              (['allow', 'deny'] as const)
                .filter((effect) => row[`${effect}_count`] > 0)
                .map((effect) => `${t(`access.effect.${effect}`)}: ${row[`${effect}_count`]}`)
                .join(' · '),
          },
          { status: (row) => <StatusBadge account={row} /> },
        ]}
      />
    </>
  );
}
