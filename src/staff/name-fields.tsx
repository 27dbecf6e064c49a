import type { ReactElement } from 'react';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { TextField, type TextFieldProps } from '#src/components/text-field.tsx';
import { OWN_NAMES } from '#src/features/platform/settings/language-picker.tsx';

/** An offering type's name, in each language. */
export function NameFields({
  field,
}: {
  field: (language: Language) => Pick<TextFieldProps, 'value' | 'problem' | 'onChange'>;
}): ReactElement {
  return (
    <>
      {LANGUAGES.map((language) => (
        <TextField
          key={language}
          {...field(language)}
          label={OWN_NAMES[language]}
          lang={language}
          autoComplete="off"
          maxLength={60}
        />
      ))}
    </>
  );
}
