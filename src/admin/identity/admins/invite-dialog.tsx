import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { inviteAdmin } from '#common/identity/api/administration.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { TextField } from '#src/components/text-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { emailProblem, requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/use-saved.ts';
import { LanguageField, RolesField } from '../users/account-fields.tsx';

export function InviteAdminDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { name: '', email: '', language: currentLanguage(), roles: [] as string[] },
    {
      check: ({ name, email, roles }) => ({
        name: requiredProblem(t, name),
        email: emailProblem(t, email),
        roles: roles.length === 0 && t('access.choose_one'),
      }),
      send: (body) =>
        runMutation({ call: inviteAdmin, body }, saved(t('people.done.invite_again'))),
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
      <TextField
        {...form.field('name')}
        label={t('people.name')}
        autoComplete="off"
        maxLength={MAX_NAME_LENGTH}
      />
      <TextField
        {...form.field('email')}
        type="email"
        label={t('auth.email')}
        autoComplete="off"
        maxLength={MAX_EMAIL_LENGTH}
      />
      <LanguageField {...form.field('language')} />
      <RolesField {...form.field('roles')} />
    </FormDialog>
  );
}
