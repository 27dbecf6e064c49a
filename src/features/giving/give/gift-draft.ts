import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { normalizeChurchCode } from '#common/churches/church-levels.ts';
import type { Frequency } from '#common/giving/recurring/plans.ts';
import { formatPhone, parseGhanaMobile } from '#common/platform/phone.ts';
import { NO_METHOD, type MethodDraft } from '#src/features/payments/read-method.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { GUEST } from '#src/offline/database.ts';
import { currentOwner, session } from '#src/offline/session.ts';

/** What the device remembers from one gift to the next. */
interface GivingDefaults extends MethodDraft {
  churchCode: string;
  typeId: string;
  coverFee: boolean;
  /** A phone number or an email address for the receipt. */
  contact: string;
  name: string;
  memberNumber: string;
  anonymous: boolean;
  /** A member's saved card or wallet, or `other` for what the form has. */
  savedId: string;
}

/** The form, as typed. */
export interface GiftDraft extends GivingDefaults {
  amount: string;
  /** An amount for each offering type, while the gift is being split. */
  parts: Record<string, string> | null;
  note: string;
  /** Consent, which is asked for afresh with each gift. */
  saveMethod: boolean;
  repeat: RepeatDraft | null;
}

/** An empty start is today, and an empty end is never. */
export interface RepeatDraft {
  frequency: Frequency;
  start: string;
  end: string;
  time: string;
  /** Made when it is first sent with no gift, and kept, so that sending it again is the same request. */
  planId?: string;
}

export const BLANK_DRAFT: GiftDraft = {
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
  savedId: '',
  saveMethod: false,
  repeat: null,
};

/** What one person typed is never filled in for another. At most, they get the church. */
function readOwn(area: 'local' | 'session', name: string): Partial<GiftDraft> {
  const { owner = GUEST, ...kept } = (readStored(area, name) ?? {}) as Partial<GiftDraft> & {
    owner?: string;
  };
  if (owner === currentOwner()) return kept;
  return { churchCode: session.get()?.user.church?.code ?? kept.churchCode ?? '' };
}

export function readGivingDefaults(): GivingDefaults {
  const { phone } = session.get()?.user ?? {};
  const kept = { ...BLANK_DRAFT, ...readOwn('local', 'habits') };
  const wallet = formatPhone(parseGhanaMobile(phone ?? '') ?? '');
  return {
    ...kept,

    phone: kept.phone || wallet,
  };
}

/** The church is the address's, else the one that the device remembers. Empty if there is neither. */
export function churchCodeFor(search: URLSearchParams): string {
  return normalizeChurchCode(search.get('church') ?? '') || readGivingDefaults().churchCode;
}

export function saveGivingDefaults(habits: Partial<GivingDefaults>): void {
  const { amount, parts, note, saveMethod, repeat } = BLANK_DRAFT;
  writeStored('local', 'habits', {
    ...readGivingDefaults(),
    ...habits,
    amount,
    parts,
    note,
    saveMethod,
    repeat,
    owner: currentOwner(),
  });
}

/** What was being typed in this tab, so that a reload or a change of church loses nothing. */
export function readDraft(): GiftDraft {
  return {
    ...BLANK_DRAFT,
    ...readGivingDefaults(),
    ...readOwn('session', 'draft'),
  };
}

export function saveGiftDraft(draft: GiftDraft | null): void {
  writeStored('session', 'draft', draft && { ...draft, owner: currentOwner() });
}

export function forgetDetails(kept: Partial<GivingDefaults> | null = null): void {
  writeStored('local', 'habits', kept);
  saveGiftDraft(null);
}

/** The form's state, kept as it is typed. A poster's link may name the offering type. */
export function useGiftDraft(
  preset?: Partial<GiftDraft>,
): [GiftDraft, (changes: Partial<GiftDraft>) => void] {
  const typeId = useSearchParams()[0].get('type');
  const [draft, setDraft] = useState(() => ({
    ...readDraft(),
    ...(typeId && { typeId }),
    ...preset,
  }));
  return [
    draft,
    (changes) => {
      setDraft({ ...draft, ...changes });
      saveGiftDraft({ ...draft, ...changes });
    },
  ];
}
