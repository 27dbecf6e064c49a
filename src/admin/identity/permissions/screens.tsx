import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { GrantSetPage } from './grant-set-page.tsx';
import { HolderPage } from './holder-page.tsx';
import { HolderList, PolicyList, RoleList, SchemaTable } from './lists.tsx';
import { ResourceTable } from './resource-table.tsx';
import { useSchema } from './use-schema.ts';

const TABS = {
  roles: '',
  policies: '/policies',
  resources: '/resources',
  people: '/people',
  schema: '/schema',
};

function Tab({ children }: { children: (schema: PermissionSchema) => ReactNode }): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.permissions');
  const names = Object.keys(TABS) as (keyof typeof TABS)[];
  return (
    <Page title={title} wide>
      <SectionTabs
        label={title}
        tabs={names.map((name) => ({
          to: `/admin/permissions${TABS[name]}`,
          label: t(`access.tab.${name}`),
        }))}
      />
      <Loaded query={useSchema()}>{children}</Loaded>
    </Page>
  );
}

export function PermissionsScreens(): ReactElement {
  return (
    <Routes>
      <Route index element={<Tab>{(schema) => <RoleList schema={schema} />}</Tab>} />
      <Route path="policies" element={<Tab>{(schema) => <PolicyList schema={schema} />}</Tab>} />
      <Route
        path="resources"
        element={<Tab>{(schema) => <ResourceTable schema={schema} />}</Tab>}
      />
      <Route path="people" element={<Tab>{(schema) => <HolderList schema={schema} />}</Tab>} />
      <Route path="schema" element={<Tab>{(schema) => <SchemaTable schema={schema} />}</Tab>} />
      <Route path="roles/:id" element={<GrantSetPage kind="roles" />} />
      <Route path="policies/:id" element={<GrantSetPage kind="policies" />} />
      <Route path="people/:id" element={<HolderPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
