import { useTranslation } from 'react-i18next';
import { getPermissionSchema as getPermissionSchemaCall } from '#common/identity/api/administration.ts';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { nameIn, type Names } from '#common/platform/languages.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function usePermissionSchema(): QueryState<PermissionSchema> {
  return useStaffQuery({ call: getPermissionSchemaCall });
}

interface PermissionLabels {
  name: (named: { names: Names }) => string;
  /** Such as "Users: View, Change; Refunds: Add". */
  grants: (grants: string[]) => string;
}

export function usePermissionLabels({ resources }: PermissionSchema): PermissionLabels {
  const { i18n } = useTranslation();
  const name: PermissionLabels['name'] = ({ names }) => nameIn(names, i18n.language);
  return {
    name,
    grants: (grants) =>
      resources
        .flatMap((resource) => {
          const held = resource.grants.filter(({ _id }) => grants.includes(_id));
          return held.length === 0 ? [] : `${name(resource)}: ${held.map(name).join(', ')}`;
        })
        .join(' · '),
  };
}
