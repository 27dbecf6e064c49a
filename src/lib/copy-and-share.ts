import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { showError, showToast } from './feedback.ts';

/** Returns a function that copies a text and says so. If it may not, it shows the text in a dialog. */
export function useCopy(): (text: string, copied: string, dialogTitle: string) => void {
  const dispatch = useDispatch();
  async function copy(text: string, copied: string, title: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      dispatch(showToast(copied));
    } catch {
      dispatch(showError({ title, text }));
    }
  }
  return (...args) => void copy(...args);
}

/** Returns a function that opens the phone's share sheet for a link, or else copies the link. */
export function useShareLink(): (title: string, url: string, copied: string) => void {
  const { t } = useTranslation();
  const copy = useCopy();
  return (title, url, copied) => {
    if (typeof navigator.share !== 'function') return copy(url, copied, t('gift.share'));
    // It rejects when the sheet is closed, which is no error.
    navigator.share({ title, url }).catch(() => undefined);
  };
}
