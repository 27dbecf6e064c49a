import type { ComponentType, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { usePermissionSchema } from './permission-schema.ts';

const TABS = {
  roles: '',
  policies: '/policies',
  resources: '/resources',
  people: '/people',
  schema: '/schema',
};

export function PermissionsTab({
  List,
}: {
  List: ComponentType<{ schema: PermissionSchema }>;
}): ReactElement {
  const { t } = useTranslation();
  const names = Object.keys(TABS) as (keyof typeof TABS)[];
  return (
    <TabbedPage
      title={t('console.menu.permissions')}
      tabs={names.map((name) => ({
        to: `/admin/permissions${TABS[name]}`,
        label: t(`access.tab.${name}`),
      }))}
    >
      <Loaded query={usePermissionSchema()}>{(schema) => <List schema={schema} />}</Loaded>
    </TabbedPage>
  );
}
