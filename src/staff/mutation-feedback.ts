import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { Call } from '#common/platform/api/call.ts';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { ApiRequest } from '#src/offline/request.ts';

export function useToast(): (text: string) => void {
  const dispatch = useDispatch();
  return (text) => void dispatch(showToast(text));
}

/** Returns a form's success handler. It shows a toast, by default "Saved", and closes the dialog. */
export function useSaved(onClose?: () => void, text?: string): () => void {
  const { t } = useTranslation();
  const toast = useToast();
  return () => {
    toast(text ?? t('staff.saved'));
    onClose?.();
  };
}

type RunAction = <C extends Call>(
  request: ApiRequest<C>,
  successText: string,
  onSuccess?: () => unknown,
) => void;

/** For a button with no form: runs a mutation, then shows a toast or the error dialog. */
export function useRunAction(): RunAction {
  const report = useReportFailure();
  return (request, successText, onSuccess) =>
    report(
      runMutation(request, () => onSuccess?.()),
      successText,
    );
}
