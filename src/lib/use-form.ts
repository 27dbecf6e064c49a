import { useRef, useState, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Failure } from '#src/offline/exchange.ts';
import { failureText } from './failure-text.ts';
import { focusFirstProblem } from './focus-problem.ts';

export type Problems<Values> = Partial<Record<keyof Values, string | false>>;

export interface FormRules<Values> {
  /** What can be seen to be wrong before anything is sent. */
  check?: (values: Values) => Problems<Values>;
  /** Gives the failure, if there was one. */
  send: (values: Values) => Promise<Failure | undefined>;
}

export interface FormState<Values> {
  values: Values;
  field: <Name extends keyof Values>(
    name: Name,
  ) => { value: Values[Name]; problem?: string; onChange: (value: Values[Name]) => void };
  frame: {
    busy: boolean;
    problem?: string;
    onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  };
}

/** A form that keeps what was typed, and shows each refusal at the field that it names. */
export function useForm<Values extends object>(
  initial: Values,
  { check, send }: FormRules<Values>,
): FormState<Values> {
  const { t } = useTranslation();
  const [values, setValues] = useState(initial);
  const [problems, setProblems] = useState<Problems<Values>>({});
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);

  async function submit(form: HTMLFormElement): Promise<void> {
    let found = check?.(values) ?? {};
    setProblem(undefined);
    if (!Object.values(found).some(Boolean)) {
      sending.current = true;
      setBusy(true);
      const failure = await send(values).catch(() => 'storage' as const);
      sending.current = false;
      setBusy(false);
      if (failure === 'storage') setProblem(t('errors.storage'));
      else if (failure?.kind === 'refused' && failure.field && failure.field in values) {
        found = { [failure.field]: failureText(t, failure) };
      } else if (failure) setProblem(failureText(t, failure));
    }
    focusFirstProblem(form, () => setProblems(found));
  }

  return {
    values,
    field: (name) => ({
      value: values[name],
      problem: problems[name] || undefined,
      onChange(value) {
        setValues((current) => ({ ...current, [name]: value }));
        setProblems((current) => ({ ...current, [name]: undefined }));
      },
    }),
    frame: {
      busy,
      problem,
      onSubmit(event) {
        event.preventDefault();
        if (!sending.current) void submit(event.currentTarget);
      },
    },
  };
}
