import { useState, type ReactElement, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { PaymentState } from '#common/payments/api/payments.ts';
import { Button } from '#src/components/button.tsx';
import { TextField } from '#src/components/text-field.tsx';
import type { Result } from '#src/lib/api.ts';
import { failureText } from '#src/lib/failure-text.ts';
import type { FieldProps } from '#src/lib/use-form.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';

interface CodeFormProps {
  /** A code is not queued: it would have run out by the time the network came back. */
  send: (otp: string) => Promise<Result<Pick<PaymentState, 'next_step'> | null>>;
  /** The network's own instruction. */
  instruction: string | undefined;
}

export function readCode(typed: string): string | undefined {
  return /^[a-z\d]{3,12}$/iu.exec(typed.replace(/[\s-]/gu, ''))?.[0];
}

export function CodeFields({
  instruction,
  sending,
  ...field
}: FieldProps<string> & { instruction: string | undefined; sending?: boolean }): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        name="otp"
        label={t('gift.code')}
        hint={instruction && t('gift.network_says', { instruction })}
        inputMode="numeric"
        autoComplete="one-time-code"
        maxLength={16}
        className="min-h-14 text-center text-2xl! font-bold tracking-widest tabular-nums"
        {...field}
      />
      <Button type="submit" look="main" disabled={sending}>
        {t('gift.send_code')}
      </Button>
    </>
  );
}

export function CodeForm({ send, instruction }: CodeFormProps): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const [sending, setSending] = useState(false);
  const [code, setCode] = useState('');
  const [problem, setProblem] = useState<string>();

  async function passOn(otp: string): Promise<void> {
    setSending(true);
    const result = await send(otp).finally(() => setSending(false));
    if ('error' in result) setProblem(failureText(t, result.error));
    else if (result.data?.next_step === 'enter_code') setProblem(t('gift.code_not_taken'));
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const otp = readCode(code);
    setProblem(otp ? undefined : t('gift.code_problem'));
    if (otp) reportWrite(passOn(otp));
  }

  return (
    <form noValidate onSubmit={submit} className="flex flex-col gap-3">
      <CodeFields
        instruction={instruction}
        value={code}
        problem={problem}
        onChange={setCode}
        sending={sending}
      />
    </form>
  );
}
