import { useState } from 'react';
import type { CountLine, LineKind } from '#common/books/counts/sheet.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { currentOwner } from '#src/offline/current-session.ts';

/** The form for a count's entry, as typed. */
interface TypedEntry {
  kind: LineKind;
  typeId: string;
  giver: string;
  amount: string;
  reference: string;
  /** Absent until some are chosen. */
  months?: string[];
  picked?: Pick<CountLine, 'person_id' | 'name' | 'member_number'>;
}

interface Kept {
  owner: string;
  countId: string;
  entry: TypedEntry;
}

function readKept(countId: string | undefined): TypedEntry | undefined {
  const kept = readStored('local', 'count-entry') as Kept | null;
  return kept?.owner === currentOwner() && kept.countId === countId ? kept.entry : undefined;
}

/** With a count's id, what is typed and not yet added is kept on the phone until sign-out. */
export function useTypedEntry(
  countId: string | undefined,
  initial: TypedEntry,
): [TypedEntry, (changes: Partial<TypedEntry>) => void] {
  const [typed, setTyped] = useState(() => readKept(countId) ?? initial);
  return [
    typed,
    (changes) => {
      const entry = { ...typed, ...changes };
      setTyped(entry);
      if (countId === undefined) return;
      const blank = entry.giver + entry.amount + entry.reference === '';
      writeStored('local', 'count-entry', blank ? null : { owner: currentOwner(), countId, entry });
    },
  ];
}
