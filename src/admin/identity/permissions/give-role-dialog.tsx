import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { holdsEveryGrant } from '#common/identity/access/compare-rights.ts';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import { replaceAccess, type UserAccess } from '#common/identity/api/user-access.ts';
import { nameIn } from '#common/platform/languages.ts';
import { SelectField } from '#src/components/select-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { usePermissionLabels } from './permission-schema.ts';

export interface AccessDialogProps {
  access: UserAccess;
  schema: PermissionSchema;
  onClose: () => void;
}

/** Stores these roles and rules, and any `added`, unless the account has changed since it was read. */
export function saveAccess(
  { _id, roles, rules, version }: UserAccess,
  added: { key: string; church_id?: string }[],
  then: () => void,
): Promise<Failure | undefined> {
  const body = {
    user_id: _id,
    version,
    roles: [...roles.map(({ key, church }) => ({ key, church_id: church?._id })), ...added],
    special_allow: rules.filter(({ effect }) => effect === 'allow'),
    special_deny: rules.filter(({ effect }) => effect === 'deny'),
  };
  return runMutation({ call: replaceAccess, body }, then);
}

export function GiveRoleDialog({ access, schema, onClose }: AccessDialogProps): ReactElement {
  const { t, i18n } = useTranslation();
  const words = usePermissionLabels(schema);
  const saved = useSaved(onClose);
  const { ability } = useSession().user;
  const [opened] = useState(access);
  const kind = access.user_type === 'admin' ? 'admin' : 'church';
  const roles = schema.roles.filter(
    (role) => role.kind === kind && holdsEveryGrant(ability, role.all_grants),
  );
  const form = useForm(
    { key: '', church: null as PublicChurch | null },
    {
      check: ({ key, church }) => ({
        key: key === '' && t('access.choose_one'),
        church: kind === 'church' && !church && t('access.choose_church'),
      }),
      send: ({ key, church }) => saveAccess(opened, [{ key, church_id: church?._id }], saved),
    },
  );
  const chosen = roles.find(({ key }) => key === form.values.key);
  return (
    <FormDialog {...form.frame} title={t('access.give_role')} text={access.name} onClose={onClose}>
      <SelectField
        {...form.field('key')}
        label={t('access.one.roles')}
        choices={[
          { value: '', label: '' },
          ...roles.map((role) => ({ value: role.key, label: words.name(role) })),
        ]}
      />
      {chosen && (
        <p className="-mt-2 text-sm text-soft">{nameIn(chosen.descriptions, i18n.language)}</p>
      )}
      {kind === 'church' && (
        <ChurchPicker {...form.field('church')} level="any" label={t('home.church.title')} />
      )}
    </FormDialog>
  );
}
