import { useDispatch } from 'react-redux';
import { showToast } from '#src/lib/feedback.ts';

/** Gives what follows a change: a word that it is done, and the dialog closed. */
export function useSaved(onClose?: () => void): (toast: string) => () => void {
  const dispatch = useDispatch();
  return (toast) => () => {
    dispatch(showToast(toast));
    onClose?.();
  };
}
