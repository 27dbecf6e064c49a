import { Check, Circle, Eye, EyeOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  checkPassword,
  MAX_PASSWORD_LENGTH,
  minimumLength,
  type PasswordRules,
} from '#common/identity/passwords.ts';
import { TextField, type TextFieldProps } from './text-field.tsx';

interface PasswordFieldProps extends TextFieldProps {
  value: string;
  /** Given for a new password, whose hint then follows the typing. */
  rules?: PasswordRules;
}

export function isWeak(password: string, rules: PasswordRules): boolean {
  return checkPassword(password, rules).some(({ met }) => !met);
}

export function PasswordField({ rules, ...field }: PasswordFieldProps): ReactElement {
  const { t } = useTranslation();
  const [shown, setShown] = useState(false);
  const Icon = shown ? EyeOff : Eye;
  return (
    <div className="relative">
      <TextField
        type={shown ? 'text' : 'password'}
        autoComplete={rules ? 'new-password' : 'current-password'}
        autoCapitalize="none"
        spellCheck={false}
        maxLength={MAX_PASSWORD_LENGTH}
        className="pr-12"
        {...field}
      />
      <button
        type="button"
        aria-label={t('auth.show_typing')}
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
        className="absolute top-6.5 right-0 grid size-12 place-items-center rounded-xl text-soft"
      >
        <Icon className="size-5" />
      </button>
      {rules && (
        <ul className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-sm">
          {checkPassword(field.value, rules).map(({ need, met }) => (
            <li
              key={need}
              className={`flex gap-1.5 first:w-full ${met ? 'text-accent' : 'text-soft'}`}
            >
              {met ? (
                <Check className="mt-0.5 size-4 shrink-0" />
              ) : (
                <Circle className="mt-0.5 size-4 shrink-0 p-0.5" />
              )}
              {t(`auth.needs.${need}`, { length: minimumLength(rules) })}
              {met && <span className="sr-only">{t('auth.need_met')}</span>}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
