import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { Call, CallOutput } from '#common/platform/api/call.ts';
import type { Failure } from '#src/offline/exchange.ts';
import type { ApiRequest, RequestOptions } from '#src/offline/request.ts';
import { callApi } from './api.ts';
import { failureText } from './failure-text.ts';
import { showError, showToast } from './feedback.ts';

/** Makes a call and acts on its answer. Gives the failure, if there was one, for a form to show. */
export async function runMutation<C extends Call>(
  call: ApiRequest<C>,
  then: (data: CallOutput<C>) => unknown,
  options?: RequestOptions,
): Promise<Failure | undefined> {
  const result = await callApi(call, options);
  if ('error' in result) return result.error;
  await then(result.data);
  return undefined;
}

/** For an attempt made by a button with no form: shows its failure, or a word on its success. */
export function useReportFailure(): (
  attempted: Promise<Failure | undefined>,
  success?: string,
) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  return (attempted, success) => {
    attempted.then(
      (failure) =>
        failure
          ? dispatch(showError({ text: failureText(t, failure) }))
          : success && dispatch(showToast(success)),
      () => dispatch(showError({ text: t('errors.storage') })),
    );
  };
}
