import type { TFunction } from 'i18next';
import { Info, Plus, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { grantsOfRule, splitUrn } from '#common/identity/access/codes.ts';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import {
  getAccess,
  type ExplainedGrant,
  type NamedRule,
  type UserAccess,
} from '#common/identity/api/user-access.ts';
import { nameIn } from '#common/platform/languages.ts';
import { rolesLabel } from '#src/admin/identity/users/account-labels.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import { useSession } from '#src/lib/use-session.ts';
import { DataTable } from '#src/staff/data-table.tsx';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { useToast } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { GiveRoleDialog, saveAccess } from './give-role-dialog.tsx';
import { usePermissionSchema, usePermissionLabels } from './permission-schema.ts';
import { RuleDialog } from './rule-dialog.tsx';

const VERDICTS = { everywhere: 'approved', partly: 'attention', nowhere: 'declined' };

interface HolderProps {
  access: UserAccess;
  schema: PermissionSchema;
}

function describeTarget(t: TFunction, { resource, target_name: name }: NamedRule): string {
  const [, id] = splitUrn(resource);
  return id === '*'
    ? t('access.all_records')
    : (name ?? t('access.one_record', { id: id.length > 30 ? `…${id.slice(-6)}` : id }));
}

function EffectiveRights({ access, schema }: HolderProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  const reasons = ({ roles, rules }: ExplainedGrant): string[] => [
    ...rules.map((rule) => t(`access.why.${rule.effect}`, { target: describeTarget(t, rule) })),
    ...roles.map(({ role: names, policy, church }) => {
      const role = nameIn(names, i18n.language);
      if (church) return t('access.why.church', { role, church: church.name });
      return policy
        ? t('access.why.policy', { role, policy: nameIn(policy, i18n.language) })
        : t('access.why.role', { role });
    }),
  ];
  const rows = access.grants
    .map((row) => ({ ...row, _id: row.grant, label: words.grants([row.grant]) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <section className="flex min-w-0 flex-col gap-1.5 xl:col-span-2">
      <h2 className="text-sm font-semibold">{t('people.rights')}</h2>
      {rows.length > 0 && (
        <DataTable
          label={t('people.rights')}
          rows={rows}
          columns={[
            { title: t('access.grant'), card: 'title', cell: (row) => row.label },
            {
              title: t('access.allowed'),
              card: 'aside',
              cell: ({ holds }) => (
                <Badge status={VERDICTS[holds]} label={t(`access.holds.${holds}`)} />
              ),
            },
            { title: t('access.because'), card: 'under', cell: (row) => reasons(row).join(' · ') },
          ]}
        />
      )}
      <p className="text-sm text-soft">
        {t(access.status === 'active' ? 'access.nothing_else' : 'access.not_active')}
      </p>
    </section>
  );
}

function RolesAndRules({ access, schema }: HolderProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  const report = useReportFailure();
  const toast = useToast();
  const allowed = useCan()('Permission:CanUpdate', access._id);
  const editable = allowed && access.within_rights;
  const isSelf = useSession().user._id === access._id;
  const [open, setOpen] = useState<'role' | 'rule' | { name: string; rest: UserAccess }>();
  const close = (): void => setOpen(undefined);
  const remover = (name: string, rest: Partial<UserAccess>): ReactElement | undefined =>
    editable ? (
      <Button
        look="quiet"
        icon={X}
        aria-label={`${t('methods.remove')}: ${name}`}
        className="-mr-3"
        onClick={() => setOpen({ name, rest: { ...access, ...rest } })}
      />
    ) : undefined;
  return (
    <div className="flex flex-col gap-4">
      {allowed && !editable && (
        <Notice tone="neutral" icon={Info}>
          {t(isSelf ? 'access.own_rights' : 'people.above_you')}
        </Notice>
      )}
      <Rows title={t('people.roles')}>
        {access.roles.map((role) => (
          <Row
            key={`${role.key}${role.church?._id}`}
            label={words.name(role)}
            detail={role.church?.name}
            end={remover(rolesLabel([role], i18n.language), {
              roles: access.roles.filter((each) => each !== role),
            })}
          />
        ))}
        {editable ? (
          <Row icon={Plus} label={t('access.give_role')} onClick={() => setOpen('role')} />
        ) : (
          access.roles.length === 0 && <Row label={t('account.none')} />
        )}
      </Rows>
      <Rows title={t('access.rules')}>
        {access.rules.map((rule) => {
          const label = `${t(`access.effect.${rule.effect}`)} · ${words.grants(grantsOfRule(rule)) || grantsOfRule(rule).join(', ')}`;
          return (
            <Row
              key={`${label}${rule.resource}`}
              label={label}
              detail={describeTarget(t, rule)}
              end={remover(label, { rules: access.rules.filter((each) => each !== rule) })}
            />
          );
        })}
        {editable ? (
          <Row icon={Plus} label={t('access.add_rule')} onClick={() => setOpen('rule')} />
        ) : (
          access.rules.length === 0 && <Row label={t('account.none')} />
        )}
      </Rows>
      {open === 'role' && <GiveRoleDialog access={access} schema={schema} onClose={close} />}
      {open === 'rule' && <RuleDialog access={access} schema={schema} onClose={close} />}
      {typeof open === 'object' && (
        <Confirm
          title={t('methods.remove_title', { name: open.name })}
          text={t('access.at_once', { name: access.name })}
          action={t('methods.remove')}
          onConfirm={() => report(saveAccess(open.rest, [], () => toast(t('methods.removed'))))}
          onClose={close}
        />
      )}
    </div>
  );
}

/** What one account can do and why, with its roles and special rules. */
export function HolderPage(): ReactElement {
  const { t } = useTranslation();
  const schemaQuery = usePermissionSchema();
  const query = useStaffQuery({ call: getAccess, params: { id: useParams().id ?? '' } });
  return (
    <RecordPage
      query={query}
      titleOf={(access) => t('access.rights_of', { name: access.name })}
      up={{ to: '/admin/permissions/people', label: t('console.menu.permissions') }}
    >
      {(access) => (
        <Loaded query={schemaQuery}>
          {(schema) => (
            <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
              <RolesAndRules access={access} schema={schema} />
              <EffectiveRights access={access} schema={schema} />
            </div>
          )}
        </Loaded>
      )}
    </RecordPage>
  );
}
