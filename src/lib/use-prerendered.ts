import { useSyncExternalStore } from 'react';

const subscribe = (): (() => void) => () => undefined;

/**
 * True on the server, and while the app hydrates what the server sent. Such a form must work
 * without React: it holds every field that a choice can reveal, and styles hide the rest.
 */
export function usePrerendered(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => false,
    () => true,
  );
}
