import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TextField, type TextFieldProps } from './text-field.tsx';

export function pinProblem(t: TFunction, typed: string, digits: number): string | false {
  return !(/^\d+$/u.test(typed) && typed.length === digits) && t('auth.lock.digits', { digits });
}

/** Hidden by its style and not by its type, so that the browser does not offer to keep it on another's phone. */
export function PinField({ digits, ...field }: TextFieldProps & { digits: number }): ReactElement {
  const { t } = useTranslation();
  return (
    <TextField
      type={CSS.supports('-webkit-text-security', 'disc') ? 'text' : 'password'}
      inputMode="numeric"
      autoComplete="off"
      maxLength={digits}
      hint={t('auth.lock.digits', { digits })}
      className="text-xl! tracking-[0.5em] [-webkit-text-security:disc]"
      {...field}
    />
  );
}
