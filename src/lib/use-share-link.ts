import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { showError, showToast } from './feedback.ts';

/** Gives what hands a link to the phone's share sheet, or else copies it and says `copied`. */
export function useShareLink(): (title: string, url: string, copied: string) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  async function share(title: string, url: string, copied: string): Promise<void> {
    if (typeof navigator.share === 'function') {
      // It rejects when the sheet is closed, which is no error.
      await navigator.share({ title, url }).catch(() => undefined);
      return;
    }
    try {
      await navigator.clipboard.writeText(url);
      dispatch(showToast(copied));
    } catch {
      dispatch(showError({ title: t('gift.share'), text: url }));
    }
  }
  return (title, url, copied) => void share(title, url, copied);
}
