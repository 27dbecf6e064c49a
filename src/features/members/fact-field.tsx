import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TextField } from '#src/components/text-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';

/** The second fact: a member number or a birth date. */
export function FactField(field: FieldProps<string>): ReactElement {
  const { t } = useTranslation();
  return (
    <TextField
      {...field}
      label={t('home.link.fact')}
      hint={t('home.link.hint')}
      autoComplete="off"
      maxLength={60}
    />
  );
}
