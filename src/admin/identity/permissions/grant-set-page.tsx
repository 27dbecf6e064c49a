import { Copy, Info } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { FULL_ADMIN } from '#common/identity/access/codes.ts';
import { holdsEveryGrant } from '#common/identity/access/compare-rights.ts';
import {
  addPolicy,
  addRole,
  editPolicy,
  editRole,
  removePolicy,
  removeRole,
  type PermissionSchema,
  type Policy,
  type Role,
} from '#common/identity/api/permissions.ts';
import { nameIn } from '#common/platform/languages.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { CheckList } from '#src/components/check-list.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { formatCount } from '#src/staff/format.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { GrantGrid } from './grant-grid.tsx';
import { usePermissionSchema, usePermissionLabels } from './permission-schema.ts';
import { RemoveButton } from './remove-button.tsx';

type Kind = 'roles' | 'policies';

interface EditorProps {
  kind: Kind;
  schema: PermissionSchema;
  /** What is being changed. Without it, a new one is made. */
  set?: Policy | Role;
  /** What a new one starts from. */
  model?: Policy | Role;
}

const CALLS = {
  roles: { add: addRole, edit: editRole, remove: removeRole },
  policies: { add: addPolicy, edit: editPolicy, remove: removePolicy },
};
const LISTS = { roles: '/admin/permissions', policies: '/admin/permissions/policies' };

const allGrantsOf = (set: Policy | Role): string[] => ('kind' in set ? set.all_grants : set.grants);

/** Why the user cannot change it, as the server would find. */
function useReadOnlyReason(
  set: Policy | Role | undefined,
): 'locked' | 'read_only' | 'held' | 'above' | undefined {
  const { ability, roles } = useSession().user;
  const holds = (keys: string[]): boolean => roles.some(({ key }) => keys.includes(key));
  if (!useCan()('Permission:CanUpdate')) return 'read_only';
  if (!set) return undefined;
  if (set.locked) return 'locked';
  if (!holds([FULL_ADMIN]) && holds('kind' in set ? [set.key] : set.roles)) return 'held';
  return holdsEveryGrant(ability, allGrantsOf(set)) ? undefined : 'above';
}

function Editor({ kind, schema, set, model = set }: EditorProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  const navigate = useNavigate();
  const leave = (): void => void navigate(LISTS[kind]);
  const saved = useSaved(leave);
  const { ability } = useSession().user;
  const bar = useReadOnlyReason(set);
  const [version] = useState(set?.version ?? '');
  const atChurch = model !== undefined && 'kind' in model && model.kind === 'church';
  const form = useForm(
    {
      name: set ? words.name(set) : '',
      description: model ? nameIn(model.descriptions, i18n.language) : '',
      grants: (atChurch ? allGrantsOf(model) : model?.grants) ?? [],
      policies: model && 'policies' in model ? model.policies : [],
    },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send(body) {
        const then = saved;
        return set
          ? runMutation(
              { call: CALLS[kind].edit, params: { id: set._id }, body: { ...body, version } },
              then,
            )
          : runMutation({ call: CALLS[kind].add, body }, then);
      },
    },
  );
  const canGive = (grants: string[]): boolean =>
    bar === undefined && holdsEveryGrant(ability, grants);
  const chosen = schema.policies.filter(({ key }) => form.values.policies.includes(key));
  const offered = bar ? chosen : schema.policies;
  const fields = (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
      <div className="flex flex-col gap-4">
        <StaffTextField
          {...form.field('name')}
          label={t('people.name')}
          readOnly={bar !== undefined}
          maxLength={60}
        />
        <TextArea
          {...form.field('description')}
          label={t('access.description')}
          readOnly={bar !== undefined}
          rows={3}
          maxLength={200}
        />
        {kind === 'roles' && offered.length > 0 && (
          <>
            <CheckList
              {...form.field('policies')}
              legend={t('access.tab.policies')}
              choices={offered.map((policy) => ({
                value: policy.key,
                label: words.name(policy),
                disabled: !canGive(policy.grants),
              }))}
            />
            <p className="-mt-2 text-sm text-soft">{t('access.inherited')}</p>
          </>
        )}
      </div>
      <div className="xl:col-span-2">
        <GrantGrid
          {...form.field('grants')}
          schema={schema}
          inherited={chosen.flatMap((policy) => policy.grants)}
          canChange={(grant) => canGive([grant])}
        />
      </div>
    </div>
  );

  const usedBy = (used: Policy | Role): string[] => {
    if ('kind' in used)
      return used.holder_count > 0
        ? [t('access.holders', { total: formatCount(used.holder_count) })]
        : [];
    return schema.roles.filter(({ key }) => used.roles.includes(key)).map(words.name);
  };
  return (
    <>
      {bar && (
        <Notice tone="neutral" icon={Info}>
          {t(atChurch ? 'access.church_role' : `access.bar.${bar}`)}
        </Notice>
      )}
      {set && (
        <div className="flex flex-wrap items-center gap-2 text-sm empty:hidden">
          {kind === 'roles' && (
            <ButtonLink to={`/admin/permissions/people?role=${set.key}`}>
              {t('access.show_holders')}
            </ButtonLink>
          )}
          {bar !== 'read_only' && !atChurch && holdsEveryGrant(ability, allGrantsOf(set)) && (
            <ButtonLink to={`/admin/permissions/${kind}/new?from=${set.key}`} icon={Copy}>
              {t('access.copy')}
            </ButtonLink>
          )}
          {!bar && !set.shipped && (
            <RemoveButton
              name={words.name(set)}
              call={CALLS[kind].remove}
              id={set._id}
              usedBy={usedBy(set)}
              onRemoved={leave}
            />
          )}
        </div>
      )}
      {bar ? (
        fields
      ) : (
        <div className="lg:[&>form>button]:w-64">
          <Form {...form.frame} action={t('account.save')}>
            {fields}
          </Form>
        </div>
      )}
    </>
  );
}

/** A role or a policy, with its grants as a grid. The id `new` makes one. */
export function GrantSetPage({ kind }: { kind: Kind }): ReactElement {
  const { t, i18n } = useTranslation();
  const { id } = useParams();
  const from = useSearchParams()[0].get('from');
  const query = usePermissionSchema();
  const find = (key: unknown): Policy | Role | undefined =>
    query.data?.[kind].find(({ _id }) => _id === key);
  const set = find(id);
  const isNew = id === 'new';
  if (query.confirmed && !set && !isNew) return <RefusalPage kind="not_found" />;
  return (
    <InnerPage
      title={
        set
          ? nameIn(set.names, i18n.language)
          : t(isNew ? `access.add.${kind}` : `access.one.${kind}`)
      }
      up={{
        to: `/admin/permissions${kind === 'roles' ? '' : '/policies'}`,
        label: t('console.menu.permissions'),
      }}
    >
      <Loaded query={query}>
        {(schema) => <Editor key={id} kind={kind} schema={schema} set={set} model={find(from)} />}
      </Loaded>
    </InnerPage>
  );
}
