type Shelf = 'local' | 'session';

// Web Storage throws when it is full or forbidden. All that is kept here is a convenience.

export function readStored(shelf: Shelf, name: string): unknown {
  try {
    return JSON.parse(window[`${shelf}Storage`].getItem(`offertory.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

export function writeStored(shelf: Shelf, name: string, value: unknown): void {
  try {
    window[`${shelf}Storage`].setItem(`offertory.${name}`, JSON.stringify(value));
  } catch {
    // It will be asked for again.
  }
}
