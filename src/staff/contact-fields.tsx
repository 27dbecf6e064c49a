import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { TextField } from '#src/components/text-field.tsx';
import type { FormState } from '#src/lib/use-form.ts';

export interface Contacts {
  town: string;
  address: string;
  phone: string;
  email: string;
}

export function contactsOf({
  town,
  address,
  phone,
  email,
}: Record<keyof Contacts, string | null>): Contacts {
  return {
    town: town ?? '',
    address: address ?? '',
    phone: formatPhone(phone ?? ''),
    email: email ?? '',
  };
}

export function ContactFields({ field }: Pick<FormState<Contacts>, 'field'>): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        {...field('town')}
        label={t('onboarding.town')}
        autoComplete="off"
        maxLength={100}
      />
      <TextField
        {...field('address')}
        label={t('onboarding.address')}
        autoComplete="off"
        maxLength={200}
      />
      <TextField
        {...field('phone')}
        type="tel"
        label={t('auth.phone')}
        autoComplete="off"
        maxLength={30}
      />
      <TextField
        {...field('email')}
        type="email"
        label={t('auth.email')}
        autoComplete="off"
        maxLength={MAX_EMAIL_LENGTH}
      />
    </>
  );
}
