// What a tab keeps when IndexedDB will not have it. It outlasts a reload and a checkout page.
const PREFIX = 'offertory.spare.';
const inMemory = new Map<string, unknown>();
const tabStorage = (): Storage =>
  (globalThis as unknown as { sessionStorage: Storage }).sessionStorage;

interface Storage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

export function readFromTab(name: string): unknown {
  try {
    return inMemory.get(name) ?? JSON.parse(tabStorage().getItem(PREFIX + name) ?? 'null');
  } catch {
    return null;
  }
}

/** With no value, it is removed. */
export function writeToTab(name: string, value?: unknown): void {
  inMemory.set(name, value);
  try {
    if (value === undefined) tabStorage().removeItem(PREFIX + name);
    else tabStorage().setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It lasts as long as the page, then.
  }
}
