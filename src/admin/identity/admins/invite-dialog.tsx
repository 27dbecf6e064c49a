import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { inviteAdmin } from '#common/identity/api/administration.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { emailProblem, requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { LanguageField, RolesField } from '../users/account-fields.tsx';

export function InviteAdminDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('people.done.invite_again'));
  const form = useForm(
    { name: '', email: '', language: currentLanguage(), roles: [] as string[] },
    {
      check: ({ name, email, roles }) => ({
        name: requiredProblem(t, name),
        email: emailProblem(t, email),
        roles: roles.length === 0 && t('access.choose_one'),
      }),
      send: (body) => runMutation({ call: inviteAdmin, body }, saved),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('people.invite')}
      text={t('people.invite_text')}
      action={t('people.send_invitation')}
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('name')}
        label={t('people.name')}
        maxLength={MAX_NAME_LENGTH}
      />
      <StaffTextField
        {...form.field('email')}
        type="email"
        label={t('auth.email')}
        maxLength={MAX_EMAIL_LENGTH}
      />
      <LanguageField {...form.field('language')} />
      <RolesField {...form.field('roles')} />
    </FormDialog>
  );
}
