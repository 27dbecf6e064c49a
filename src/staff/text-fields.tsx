import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';
import { OWN_NAMES } from '#src/features/platform/settings/language-picker.tsx';
import { formatCount } from './format.ts';

/** A text field with autofill off, since staff type other people's details and not their own. */
export function StaffTextField(field: TextFieldProps): ReactElement {
  return <TextField autoComplete="off" {...field} />;
}

/** An offering type's name, in each language. */
export function NameFields({
  field,
}: {
  field: (language: Language) => Pick<TextFieldProps, 'value' | 'problem' | 'onChange'>;
}): ReactElement {
  return (
    <>
      {LANGUAGES.map((language) => (
        <StaffTextField
          key={language}
          {...field(language)}
          label={OWN_NAMES[language]}
          lang={language}
          maxLength={60}
        />
      ))}
    </>
  );
}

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
      <StaffTextField label={t('staff.name')} {...name} maxLength={MAX_NAME_LENGTH} />
      <StaffTextField
        label={t('auth.email')}
        {...email}
        type="email"
        maxLength={MAX_EMAIL_LENGTH}
      />
      <StaffTextField label={t('auth.phone')} {...phone} type="tel" maxLength={30} />
    </>
  );
}

/** Says what is wrong with a typed whole number. Nothing typed is right only if it is `optional`. */
export function integerProblem(
  t: TFunction,
  typed: string,
  least: number,
  most: number,
  optional?: 'optional',
): string | false {
  if (optional && typed.trim() === '') return false;
  const fits = /^\d+$/u.test(typed.trim()) && Number(typed) >= least && Number(typed) <= most;
  return !fits && t('staff.whole_number', { least: formatCount(least), most: formatCount(most) });
}

export function IntegerField(field: TextFieldProps): ReactElement {
  return <StaffTextField {...field} inputMode="numeric" maxLength={9} className="tabular-nums" />;
}
