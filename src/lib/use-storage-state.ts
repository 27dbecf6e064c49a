import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { database, onDevice } from '#src/offline/database.ts';
import { showError } from './feedback.ts';
import { useSignal } from './use-signal.ts';

/** Runs a write to the device's storage, and says so if it fails: a tap is never lost in silence. */
export function useReportStorageFailure(): (write: Promise<unknown>) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  return (write) => {
    write.catch(() => dispatch(showError({ text: t('errors.storage') })));
  };
}

/** Whether the device's storage is full or forbidden, so that nothing outlives this tab. */
export function useStorageUnavailable(): boolean {
  return useSignal(database) !== onDevice;
}
