import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { TextField } from '#src/components/text-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';

export function NameField(field: FieldProps<string>): ReactElement {
  const { t } = useTranslation();
  return (
    <TextField {...field} label={t('give.name')} autoComplete="name" maxLength={MAX_NAME_LENGTH} />
  );
}
