import { useRef, useState, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Failure } from '#src/offline/exchange.ts';
import { failureText } from './failure-text.ts';
import { focusFirstProblem } from './focus-problem.ts';
import { useDraft, type Draft, type Restored, type Sent } from './use-draft.ts';

export type Problems<Values> = Partial<Record<keyof Values, string | false>>;

interface FormRules<Values> {
  /** What can be seen to be wrong before anything is sent. */
  check?: (values: Values) => Problems<Values>;
  /** Gives the failure, if there was one. `id` is kept with the draft, for a call that must be safe to repeat. */
  send: (values: Values, id: string) => Promise<Failure | undefined>;
  /** `send` may only lead to a review, so the draft stays until it is discarded. */
  reviews?: boolean;
}

/** What `form.field(name)` passes to a field. */
export interface FieldProps<Value> {
  value: Value;
  problem?: string;
  onChange: (value: Value) => void;
}

type FromDraft = 'values' | 'unsaved' | 'latest' | 'discard' | 'renewId';

export interface FormState<Values> extends Pick<Draft<Values>, FromDraft> {
  field: <Name extends keyof Values>(name: Name) => FieldProps<Values[Name]>;
  change: (changes: Partial<Values>) => void;
  /** Has sending wait for work that will change a value, such as shrinking a picture. */
  waitFor: (work: Promise<unknown>) => void;
  /** Does what the form's own button does, and says whether that worked. */
  submit: () => Promise<boolean>;
  frame: {
    busy: boolean;
    problem?: string;
    restored?: Restored;
    onDiscard: () => void;
    onElement: (element: HTMLFormElement | null) => void;
    onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  };
}

function outcomeOf(failure: Failure | 'storage' | undefined): Sent {
  if (failure === undefined) return 'saved';
  if (failure === 'storage') return 'unknown';
  const { kind, code } = failure;
  const turnedAway = kind === 'refused' || code === 'maintenance' || code === 'too_many_tries';
  return turnedAway ? 'unsaved' : 'unknown';
}

/**
 * A form that keeps what was typed, and shows each refusal at the field that it names. Give it the
 * record as it is at each render, and nothing random: fields that are not typed in follow `source`.
 */
export function useForm<Values extends object>(
  source: Values,
  { check, send, reviews }: FormRules<Values>,
): FormState<Values> {
  const { t } = useTranslation();
  const draft = useDraft(source);
  const { values, unsaved, restored, element, attach, latest, renewId } = draft;
  const [problems, setProblems] = useState<Problems<Values>>({});
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);
  const awaited = useRef<Promise<unknown>[]>([]);

  async function checkAndSend(): Promise<{ found: Problems<Values>; done: boolean }> {
    while (awaited.current.length > 0) await Promise.allSettled(awaited.current.splice(0));
    const { values: ready, id } = latest();
    const found = check?.(ready) ?? {};
    if (Object.values(found).some(Boolean)) return { found, done: false };
    const settle = reviews ? undefined : draft.beginSending();
    const failure = await send(ready, id).catch(() => 'storage' as const);
    settle?.(outcomeOf(failure));
    if (failure === 'storage') setProblem(t('errors.storage'));
    else if (failure?.kind === 'refused' && failure.field && failure.field in ready)
      return { found: { [failure.field]: failureText(t, failure) } as typeof found, done: false };
    else if (failure) setProblem(failureText(t, failure));
    return { found, done: failure === undefined };
  }

  async function submit(form = element): Promise<boolean> {
    if (sending.current || !form) return false;
    sending.current = true;
    setBusy(true);
    setProblem(undefined);
    const { found, done } = await checkAndSend();
    sending.current = false;
    setBusy(false);
    focusFirstProblem(form, () => setProblems(found));
    return done;
  }

  function change(changes: Partial<Values>): void {
    draft.change(changes);
    const mended = Object.keys(changes).map((name) => [name, undefined] as const);
    setProblems((current) => ({ ...current, ...Object.fromEntries(mended) }));
  }

  function discard(): void {
    draft.discard();
    setProblems({});
    setProblem(undefined);
  }

  return {
    values,
    unsaved,
    latest,
    change,
    discard,
    renewId,
    submit: () => submit(),
    waitFor: (work) => void awaited.current.push(work),
    field: (name) => ({
      value: values[name],
      problem: problems[name] || undefined,
      onChange: (value) => change({ [name]: value } as unknown as Partial<Values>),
    }),
    frame: {
      busy,
      problem,
      restored,
      onDiscard: discard,
      onElement: attach,
      onSubmit(event) {
        event.preventDefault();
        void submit(event.currentTarget);
      },
    },
  };
}
