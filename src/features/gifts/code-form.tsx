import { useState, type ReactElement, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { submitGiftCode } from '#common/api/giving.ts';
import { Button } from '#src/components/button.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { api, ask } from '#src/lib/api.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { useSaving } from '#src/lib/use-saving.ts';
import { keepAnswer } from '#src/offline/outbox.ts';
import type { Failure } from '#src/offline/exchange.ts';

// A code is not queued: it would have run out by the time the network came back.
const { useSubmitCodeMutation } = api.injectEndpoints({
  endpoints: (build) => ({
    submitCode: build.mutation({
      queryFn: ({ reference, otp }: { reference: string; otp: string }) =>
        ask<typeof submitGiftCode>({
          method: 'POST',
          path: 'give/:reference/otp',
          params: { reference },
          body: { otp },
        }),
    }),
  }),
});

interface CodeFormProps {
  giftKey: number;
  reference: string;
  /** The network's own instruction. */
  instruction: string | undefined;
}

export function CodeForm({ giftKey, reference, instruction }: CodeFormProps): ReactElement {
  const { t } = useTranslation();
  const saving = useSaving();
  const [submitCode, { isLoading }] = useSubmitCodeMutation();
  const [code, setCode] = useState('');
  const [problem, setProblem] = useState<string>();

  async function send(otp: string): Promise<void> {
    const { data, error } = await submitCode({ reference, otp });
    if (data) await keepAnswer(giftKey, data);
    if (error) setProblem(failureText(t, error as Failure));
    else if (data.next_step === 'enter_code') setProblem(t('gift.code_not_taken'));
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const otp = code.replace(/[\s-]/gu, '');
    const sound = /^[a-z\d]{3,12}$/iu.test(otp);
    setProblem(sound ? undefined : t('gift.code_problem'));
    if (sound) saving(send(otp));
  }

  return (
    <form noValidate onSubmit={submit} className="flex flex-col gap-3">
      <TextField
        label={t('gift.code')}
        hint={instruction && t('gift.network_says', { instruction })}
        inputMode="numeric"
        autoComplete="one-time-code"
        maxLength={16}
        className="min-h-14 text-center text-2xl! font-bold tracking-widest tabular-nums"
        value={code}
        problem={problem}
        onChange={setCode}
      />
      <Button type="submit" look="main" disabled={isLoading}>
        {t('gift.send_code')}
      </Button>
    </form>
  );
}
