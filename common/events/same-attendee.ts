import { foldName } from '#common/platform/fold-name.ts';
import type { Sex } from './kinds.ts';

interface Person {
  name: string;
  sex?: Sex;
}

const nameKey = (name: string): string => foldName(name).split(' ').sort().join(' ');

/** Whether two attendees may be one person: their names agree, in any order or case, and so does their sex. */
export function mayBeSameAttendee(a: Person, b: Person): boolean {
  return a.sex === b.sex && nameKey(a.name) === nameKey(b.name);
}
