import { useDispatch } from 'react-redux';
import { showToast } from '#src/lib/feedback.ts';
import { useRefreshStaffQueries } from './staff-queries.ts';

/** Gives what follows a change: a word that it is done, fresh lists, and the dialog closed. */
export function useSaved(onClose?: () => void): (toast: string) => () => void {
  const dispatch = useDispatch();
  const refresh = useRefreshStaffQueries();
  return (toast) => () => {
    dispatch(showToast(toast));
    refresh();
    onClose?.();
  };
}
