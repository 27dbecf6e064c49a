import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { grantsNeededBy } from '#common/identity/access/needed-grants.ts';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { toggled } from '#src/components/check-list.tsx';
import { usePermissionLabels } from './permission-schema.ts';

interface GrantGridProps {
  schema: PermissionSchema;
  value: string[];
  /** Ticked, but not by this grid: they come with a policy. */
  inherited: string[];
  canChange: (grant: string) => boolean;
  onChange: (grants: string[]) => void;
}

/** The actions that most resources have keep a column each. Any others follow. */
const COLUMNS: Record<string, string> = {
  CanView: '@xl:col-start-1',
  CanCreate: '@xl:col-start-2',
  CanUpdate: '@xl:col-start-3',
  CanDelete: '@xl:col-start-4',
};

export function GrantGrid({
  schema,
  value,
  inherited,
  canChange,
  onChange,
}: GrantGridProps): ReactElement {
  const { t } = useTranslation();
  const words = usePermissionLabels(schema);
  const resources = schema.resources
    .filter(({ grants }) => grants.length > 0)
    .sort((a, b) => words.name(a).localeCompare(words.name(b)));
  const brought = [...inherited, ...grantsNeededBy(value)];
  return (
    <fieldset className="@container min-w-0">
      <legend className="mb-1.5 text-sm font-semibold">{t('access.grants')}</legend>
      <div className="card divide-y divide-line text-sm">
        {resources.map((resource) => (
          <div key={resource._id} className="px-3 py-1 @xl:flex">
            <p className="shrink-0 pt-2 pr-2 font-medium @xl:w-48">{words.name(resource)}</p>
            <div className="grid grow grid-cols-2 gap-x-2 @xl:grid-cols-4">
              {resource.grants.map((action) => {
                const checked = brought.includes(action._id) || value.includes(action._id);
                const fixed =
                  brought.includes(action._id) ||
                  ![action._id, ...grantsNeededBy([action._id])].every(canChange);
                return (
                  <label
                    key={action._id}
                    className={`flex min-h-9 items-center gap-2 text-soft has-checked:font-medium has-checked:text-ink ${fixed ? '' : 'cursor-pointer'} ${COLUMNS[action.action] ?? ''}`}
                  >
                    <input
                      type="checkbox"
                      aria-label={words.grants([action._id])}
                      checked={checked}
                      // A disabled tick is too faint to read a role by.
                      disabled={fixed && !checked}
                      aria-disabled={fixed}
                      onChange={() => !fixed && onChange(toggled(value, action._id))}
                      className="size-5 shrink-0 accent-accent aria-disabled:opacity-60"
                    />
                    {words.name(action)}
                  </label>
                );
              })}
            </div>
          </div>
        ))}
      </div>
    </fieldset>
  );
}
