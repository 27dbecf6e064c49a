import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { editAdmin, editUser, type AccountDetail } from '#common/identity/api/admin-users.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Notice } from '#src/components/notice.tsx';
import { asPickedChurch, ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { emailProblem, phoneProblem, requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { PersonContactFields } from '#src/staff/text-fields.tsx';
import { LanguageField, RolesField } from './account-fields.tsx';

export function EditDialog({
  account,
  onClose,
}: {
  account: AccountDetail;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const [opened] = useState(account);
  const isAdmin = opened.user_type === 'admin';
  const initial = {
    name: opened.name,
    email: opened.email ?? '',
    phone: formatPhone(opened.phone ?? ''),
    language: opened.language,
    church_id: asPickedChurch(opened.church),
    roles: opened.roles.map(({ key }) => key),
  };
  const form = useForm(initial, {
    check: ({ name, email, phone }) => ({
      name: requiredProblem(t, name),
      email: (isAdmin || email.trim() !== '') && emailProblem(t, email),
      phone: phone.trim() !== '' && phoneProblem(t, phone),
    }),
    send({ church_id: church, roles, ...details }) {
      const params = { id: opened._id };
      const body = { ...details, version: opened.version };
      return isAdmin
        ? runMutation({ call: editAdmin, params, body: { ...body, roles } }, saved)
        : runMutation(
            { call: editUser, params, body: { ...body, church_id: church?._id ?? '' } },
            saved,
          );
    },
  });
  const newContact = form.values.email !== initial.email || form.values.phone !== initial.phone;
  return (
    <FormDialog {...form.frame} title={t('people.edit')} onClose={onClose}>
      <PersonContactFields
        name={{ ...form.field('name'), label: t('people.name') }}
        email={form.field('email')}
        phone={form.field('phone')}
      />
      {newContact && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t(
            opened.invited
              ? 'people.new_contact_invited'
              : opened.status === 'pending_confirmation'
                ? 'people.new_contact_pending'
                : 'people.new_contact',
          )}
        </Notice>
      )}
      <LanguageField {...form.field('language')} />
      {isAdmin ? (
        <RolesField {...form.field('roles')} />
      ) : (
        <ChurchPicker {...form.field('church_id')} level="any" label={t('home.church.title')} />
      )}
    </FormDialog>
  );
}
