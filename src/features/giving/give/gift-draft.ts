import type { PayableChurch } from '#common/churches/api/churches.ts';
import { normalizeChurchCode } from '#common/churches/church-levels.ts';
import type { Frequency } from '#common/giving/recurring/plans.ts';
import { formatPhone, parseGhanaMobile } from '#common/platform/phone.ts';
import { NO_METHOD, type MethodDraft } from '#src/features/payments/read-method.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { currentOwner, GUEST, session } from '#src/offline/current-session.ts';
import type { NewGift } from '#src/offline/database.ts';
import type { OtherDraft } from '../others/others-draft.ts';

/** What the device remembers from one gift to the next. */
interface GivingDefaults extends MethodDraft {
  churchCode: string;
  typeId: string;
  coverFee: boolean;
  /** A phone number or an email address for the receipt. */
  contact: string;
  name: string;
  /** At the church of `churchCode`. Anywhere else it is someone else's. */
  memberNumber: string;
  /** Their numbers at the churches that they visited before, by code. */
  memberNumbers: Record<string, string>;
  anonymous: boolean;
  /** A member's saved card or wallet, or `other` for what the form has. */
  savedId: string;
  amount: string;
  /** An amount for each offering type, while the gift is being split. */
  parts: Record<string, string> | null;
  /** Their last gift for other people. It is offered and never filled in, since those lie below the first screen. */
  lastForOthers: Pick<GiftDraft, 'others' | 'typeId' | 'amount' | 'parts'> | null;
}

/** The form, as typed. */
export interface GiftDraft extends GivingDefaults {
  others: OtherDraft[];
  note: string;
  /** The months that its tithe is for, each as `YYYY-MM`. */
  months: string[];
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
  memberNumbers: {},
  anonymous: false,
  amount: '',
  parts: null,
  lastForOthers: null,
  others: [],
  note: '',
  months: [],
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
  return { ...kept, phone: kept.phone || wallet };
}

/** The church is the address's, else the one that the device remembers. Empty if there is neither. */
export function churchCodeFor(search: URLSearchParams): string {
  return normalizeChurchCode(search.get('church') ?? '') || readGivingDefaults().churchCode;
}

export function saveGivingDefaults(habits: Partial<GivingDefaults>): void {
  const { others, note, months, saveMethod, repeat } = BLANK_DRAFT;
  writeStored('local', 'habits', {
    ...readGivingDefaults(),
    ...habits,
    others,
    note,
    months,
    saveMethod,
    repeat,
    owner: currentOwner(),
  });
}

/** The last gift's amounts and member number suit its own church only. */
function readDefaultsAt(churchCode: string): GivingDefaults {
  const kept = readGivingDefaults();
  if (kept.churchCode === churchCode) return kept;
  const memberNumbers = { ...kept.memberNumbers, [kept.churchCode]: kept.memberNumber };
  const memberNumber = memberNumbers[churchCode] ?? '';
  return { ...kept, churchCode, memberNumber, memberNumbers, amount: '', parts: null };
}

export function visitChurch(churchCode: string): void {
  if (readGivingDefaults().churchCode !== churchCode)
    saveGivingDefaults(readDefaultsAt(churchCode));
}

/** What was being typed in this tab, so that a reload or a change of church loses nothing. */
export function readDraft(search = new URLSearchParams(), church?: PayableChurch): GiftDraft {
  const churchCode = churchCodeFor(search);
  const defaults = readDefaultsAt(churchCode);
  const typed = readOwn('session', 'draft');
  const { typeId } = presetOf(search);
  // The last gift's amounts must not be one tap from another type than they were for.
  const isGone = (id: string): boolean =>
    church?.offering_types.every(({ _id }) => _id !== id) ?? false;
  const lastTypes = defaults.parts ? Object.keys(defaults.parts) : [defaults.typeId];
  const differs = typeId && (typeId !== defaults.typeId || defaults.parts);
  const draft = {
    ...BLANK_DRAFT,
    ...defaults,
    ...((differs || lastTypes.some(isGone)) && { amount: '', parts: null }),
    ...typed,
  };
  return {
    ...draft,
    ...(draft.churchCode !== churchCode && { churchCode, memberNumber: defaults.memberNumber }),
    ...(typeId && typeId !== draft.typeId && { typeId, parts: null }),
  };
}

export function saveGiftDraft(draft: GiftDraft | null): void {
  writeStored('session', 'draft', draft && { ...draft, owner: currentOwner() });
}

export function forgetDetails(kept: Partial<GivingDefaults> | null = null): void {
  writeStored('local', 'habits', kept);
  saveGiftDraft(null);
}

/**
 * Once a gift is on its way. A guest's form then opens on that gift, so that the next is one tap.
 * A member has Give again for that, and may have a card that needs no PIN.
 */
export function rememberGift(draft: GiftDraft, { terms }: Pick<NewGift, 'terms'>): void {
  const { others, amount, parts } = draft;
  // The form shows the church's first type while the draft names none.
  const typeId = (!parts && terms.lines[0]?.offering_type_id) || draft.typeId;
  const { memberNumbers, lastForOthers } = readDefaultsAt(draft.churchCode);
  saveGivingDefaults({
    ...draft,
    typeId,
    memberNumbers,
    lastForOthers: others.length > 0 ? { others, typeId, amount, parts } : lastForOthers,
    ...(session.get() && { amount: '', parts: null }),
  });
  saveGiftDraft(null);
}

/** What an address fills in: a poster's link may name the offering type. */
export function presetOf(search: URLSearchParams): Partial<GiftDraft> {
  const typeId = search.get('type');
  return typeId ? { typeId } : {};
}
