type StorageArea = 'local' | 'session';

// Web Storage throws when it is full or forbidden. All that is kept here is a convenience.

export function readStored(area: StorageArea, name: string): unknown {
  try {
    return JSON.parse(window[`${area}Storage`].getItem(`offertory.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

export function writeStored(area: StorageArea, name: string, value: unknown): void {
  try {
    window[`${area}Storage`].setItem(`offertory.${name}`, JSON.stringify(value));
  } catch {
    // It will be asked for again.
  }
}
