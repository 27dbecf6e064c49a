import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { inviteAdmin } from '#common/api/administration.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { badEmail, needed } from '#src/features/auth/check-fields.ts';
import { attempt } from '#src/lib/attempt.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useForm } from '#src/lib/use-form.ts';

const ROLES = ['support_agent', 'full_admin'] as const;

export function InviteForm({ onInvited }: { onInvited: () => void }): ReactElement {
  const { t } = useTranslation();
  const form = useForm<{ name: string; email: string; role: (typeof ROLES)[number] }>(
    { name: '', email: '', role: 'support_agent' },
    {
      check: ({ name, email }) => ({ name: needed(t, name), email: badEmail(t, email) }),
      send: ({ role, ...invitee }) =>
        attempt<typeof inviteAdmin>(
          {
            method: 'POST',
            path: 'admin/admins',
            body: { ...invitee, roles: [role], language: currentLanguage() },
          },
          onInvited,
        ),
    },
  );
  return (
    <Form {...form.frame} action={t('home.admin.send_invitation')} look="plain">
      <TextField
        {...form.field('name')}
        label={t('home.admin.name')}
        autoComplete="off"
        maxLength={100}
      />
      <TextField
        {...form.field('email')}
        type="email"
        label={t('auth.email')}
        autoComplete="off"
        maxLength={254}
      />
      <ChoiceField
        {...form.field('role')}
        legend={t('home.admin.role')}
        columns={2}
        choices={ROLES.map((value) => ({ value, label: t(`home.admin.roles.${value}`) }))}
      />
    </Form>
  );
}
