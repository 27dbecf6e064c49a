import { database, onDevice } from '#src/offline/database.ts';
import { useSignal } from './use-signal.ts';

/** Whether the device's storage is full or forbidden, so that nothing outlives this tab. */
export function useStorageUnavailable(): boolean {
  return useSignal(database) !== onDevice;
}
