import { readStored, writeStored } from '#src/lib/stored.ts';
import { NO_METHOD, type MethodDraft } from '../gifts/read-method.ts';

/** What the device remembers from one gift to the next. */
export interface Habits extends MethodDraft {
  churchCode: string;
  typeId: string;
  coverFee: boolean;
  /** A phone number or an email address for the receipt. */
  contact: string;
  name: string;
  memberNumber: string;
  anonymous: boolean;
}

/** The form, as typed. */
export interface GiftDraft extends Habits {
  amount: string;
  /** An amount for each offering type, while the gift is being split. */
  parts: Record<string, string> | null;
  note: string;
}

export const BLANK: GiftDraft = {
  ...NO_METHOD,
  churchCode: '',
  typeId: '',
  coverFee: false,
  contact: '',
  name: '',
  memberNumber: '',
  anonymous: false,
  amount: '',
  parts: null,
  note: '',
};

export function readHabits(): Habits {
  return { ...BLANK, ...(readStored('local', 'habits') as Partial<Habits> | null) };
}

export function remember(habits: Partial<Habits>): void {
  const { amount, parts, note } = BLANK;
  writeStored('local', 'habits', { ...readHabits(), ...habits, amount, parts, note });
}

/** What was being typed in this tab, so that a reload or a change of church loses nothing. */
export function readDraft(): GiftDraft {
  return {
    ...BLANK,
    ...readHabits(),
    ...(readStored('session', 'draft') as Partial<GiftDraft> | null),
  };
}

export function keepDraft(draft: GiftDraft | null): void {
  writeStored('session', 'draft', draft);
}

export function forgetDetails(): void {
  writeStored('local', 'habits', null);
  keepDraft(null);
}
