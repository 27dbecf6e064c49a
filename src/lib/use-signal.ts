import { useSyncExternalStore } from 'react';
import type { Signal } from '#src/offline/signal.ts';

export function useSignal<Value>(signal: Signal<Value>): Value {
  return useSyncExternalStore(signal.subscribe, signal.get, signal.get);
}
