type StorageArea = 'local' | 'session';

// Web Storage throws when it is full or forbidden.

export function readStored(area: StorageArea, name: string): unknown {
  try {
    return JSON.parse(window[`${area}Storage`].getItem(`offertory.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** False if it was not stored. */
export function writeStored(area: StorageArea, name: string, value: unknown): boolean {
  try {
    window[`${area}Storage`].setItem(`offertory.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
