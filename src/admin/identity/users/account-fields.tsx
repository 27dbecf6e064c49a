import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAdminRoles } from '#common/identity/api/admin-users.ts';
import { LANGUAGES, nameIn, type Language } from '#common/platform/languages.ts';
import { CheckList } from '#src/components/check-list.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function LanguageField(field: FieldProps<Language>): ReactElement {
  const { t } = useTranslation();
  return (
    <SelectField
      {...field}
      label={t('settings.language')}
      choices={choicesOf(LANGUAGES, (value) => t(`people.languages.${value}`))}
    />
  );
}

/** The admins' roles. Those that grant more than the user holds cannot be ticked. */
export function RolesField(field: FieldProps<string[]>): ReactElement {
  const { t, i18n } = useTranslation();
  const query = useStaffQuery({ call: listAdminRoles });
  return (
    <Loaded query={query}>
      {({ data }) => (
        <CheckList
          {...field}
          legend={t('people.roles')}
          choices={data.map((role) => ({
            value: role.key,
            label: nameIn(role.names, i18n.language),
            hint: role.assignable
              ? nameIn(role.descriptions, i18n.language)
              : t('people.role_above_you'),
            disabled: !role.assignable,
          }))}
        />
      )}
    </Loaded>
  );
}
