import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Form } from '#src/components/form.tsx';
import { toFormData } from '#src/lib/files.ts';
import { useForm } from '#src/lib/use-form.ts';
import { ContactFields, contactsOf } from '#src/staff/contact-fields.tsx';
import { LogoField } from '#src/staff/logo-field.tsx';
import type { StepProps } from './step.ts';

export function ContactsStep({ application, save }: StepProps): ReactElement {
  const { t } = useTranslation();
  const form = useForm(contactsOf(application), {
    check: ({ phone, email }) => ({
      phone: !phone.trim() && !email.trim() && t('errors.contact_required'),
    }),
    send: (contacts) => save(contacts, { advance: true }),
  });
  return (
    <Form {...form.frame} action={t('auth.continue')}>
      <p className="text-soft">{t('onboarding.contacts_text')}</p>
      <ContactFields field={form.field} />
      <LogoField
        url={application.logo_url}
        onChange={(logo) =>
          save(
            { remove_logo: !logo },
            { form: logo && toFormData({ draft: true }, 'logo', [logo]) },
          )
        }
      />
    </Form>
  );
}
