import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';

type Field = Pick<TextFieldProps, 'value' | 'problem' | 'onChange'> &
  Partial<Pick<TextFieldProps, 'label' | 'hint'>>;

/** Another person's name and contacts, which the browser must not fill with the user's own. */
export function PersonContactFields({
  name,
  email,
  phone,
}: Record<'name' | 'email' | 'phone', Field>): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <TextField label={t('staff.name')} {...name} autoComplete="off" maxLength={MAX_NAME_LENGTH} />
      <TextField
        label={t('auth.email')}
        {...email}
        type="email"
        autoComplete="off"
        maxLength={MAX_EMAIL_LENGTH}
      />
      <TextField label={t('auth.phone')} {...phone} type="tel" autoComplete="off" maxLength={30} />
    </>
  );
}
