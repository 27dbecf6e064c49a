import { useSyncExternalStore } from 'react';
import type { Signal } from '#src/offline/signal.ts';

/** The server renders its initial value, so hydration begins from that too. */
export function useSignal<Value>(signal: Signal<Value>): Value {
  return useSyncExternalStore(signal.subscribe, signal.get, () => signal.initial);
}
