import { Link2Off, LockKeyhole } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Form } from '#src/components/form.tsx';
import { Hero } from '#src/components/hero.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';

/** Asks whoever followed a link for the second fact that opens it. */
export function UnlockForm({
  title,
  unlock,
}: {
  title: string;
  unlock: (fact: string) => Promise<Failure | undefined>;
}): ReactElement {
  const { t } = useTranslation();
  const [refusal, setRefusal] = useState<Failure['code']>();
  // A field of this name is never kept in a draft.
  const { field, frame } = useForm(
    { secret: '' },
    {
      check: ({ secret }) => ({ secret: requiredProblem(t, secret) }),
      async send({ secret }) {
        const failure = await unlock(secret);
        setRefusal(failure?.code);
        return failure?.kind === 'refused' && failure.field === 'fact'
          ? { ...failure, field: 'secret' }
          : failure;
      },
    },
  );
  if (refusal === 'not_found' || refusal === 'link_locked') {
    const text = t(refusal === 'not_found' ? 'unlock.gone_text' : 'errors.link_locked');
    return (
      <div role="alert">
        <Hero as="h1" icon={Link2Off} tone="waiting" title={t('unlock.gone')} text={text} />
      </div>
    );
  }
  return (
    <>
      <Hero as="h1" icon={LockKeyhole} title={title} text={t('unlock.text')} />
      <Form {...frame} action={t('unlock.open')}>
        <TextField
          {...field('secret')}
          label={t('unlock.fact')}
          hint={t('unlock.fact_hint')}
          autoComplete="off"
          maxLength={60}
        />
      </Form>
    </>
  );
}
