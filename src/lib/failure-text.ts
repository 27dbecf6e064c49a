import type { TFunction } from 'i18next';
import type { Failure } from '#src/offline/exchange.ts';

/** By the error's code. A newer server may send a code that this version has no words for. */
export function failureText(t: TFunction, failure: Failure): string {
  const { kind, code } = failure;
  const general = t(kind === 'refused' ? 'errors.invalid_request' : 'errors.no_answer');
  const text = code === undefined ? general : t(`errors.${code}`, { defaultValue: general });
  const id = kind === 'unanswered' && failure.requestId;
  return id ? `${text} ${t('errors.for_support', { id })}` : text;
}
