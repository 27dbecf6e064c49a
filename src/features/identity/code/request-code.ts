import { requestSignInCode } from '#common/identity/api/code-sign-in.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { saveStep, type Step } from '../auth/step-token.ts';

/** Has a sign-in code sent, and keeps its token for when the phone is back from its messages. */
export function requestCode(
  phone: string,
  onSent: (step: Step) => unknown,
): Promise<Failure | undefined> {
  return runMutation(
    { call: requestSignInCode, body: { phone, language: currentLanguage() } },
    async ({ token, sent_to }) => {
      const step = { token, sent_to, username: phone, sentAt: Date.now() };
      await saveStep('signInCodeToken', token, step);
      await onSent(step);
    },
  );
}
