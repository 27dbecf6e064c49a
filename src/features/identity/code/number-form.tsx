import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Form } from '#src/components/form.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { phoneProblem } from '#src/lib/validate-fields.ts';
import type { Step } from '../auth/step-token.ts';
import { requestCode } from './request-code.ts';

interface NumberFormProps {
  phone?: string;
  /** Why the code that was asked for by itself did not go. */
  problem?: string;
  onSent: (step: Step) => unknown;
}

export function NumberForm({ phone = '', problem, onSent }: NumberFormProps): ReactElement {
  const { t } = useTranslation();
  const { field, frame, unsaved } = useForm(
    { phone },
    {
      check: (typed) => ({ phone: phoneProblem(t, typed.phone) }),
      send: (typed) => requestCode(typed.phone, onSent),
    },
  );
  const untouched = !unsaved && !frame.busy && field('phone').problem === undefined;
  return (
    <Form
      {...frame}
      problem={frame.problem ?? (untouched ? problem : undefined)}
      action={t('auth.code.send')}
    >
      <TextField
        {...field('phone')}
        type="tel"
        label={t('auth.code.number')}
        hint={t('auth.code.number_hint')}
        autoComplete="tel"
        maxLength={30}
      />
    </Form>
  );
}
