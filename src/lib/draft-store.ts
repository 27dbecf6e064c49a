import { currentOwner, GUEST, session } from '#src/offline/current-session.ts';
import { readStored, writeStored } from './web-storage.ts';

export type Fields = Record<string, unknown>;

export interface StoredDraft {
  /** What the form sends itself under. */
  id: string;
  /** What the form held before anything was typed. */
  base: Fields;
  typed: Fields;
  /** It was sent, and nobody knows whether it arrived. */
  unanswered: boolean;
}

interface OwnerDrafts {
  owner: string;
  drafts: Record<string, StoredDraft | undefined>;
}

const SECRET = /password|secret|token|(?:^|_)(?:pin|again|fact)$|(?<!bank_)code$/iu;

function isFile(value: unknown): boolean {
  return value instanceof Blob || (Array.isArray(value) && value.some(isFile));
}

/** Leaves out files, and passwords, PINs and codes, which are known by their fields' names. */
export function storable(fields: object): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => !SECRET.test(name) && !isFile(value)),
  );
}

// Drafts lie in the tab's own storage, so that nothing typed is left on the device once it is closed.
function readOwnerDrafts(): OwnerDrafts | null {
  return readStored('session', 'drafts') as OwnerDrafts | null;
}

export function readDraft(owner: string, key: string): StoredDraft | undefined {
  const stored = readOwnerDrafts();
  return stored?.owner === owner ? stored.drafts[key] : undefined;
}

/** With no draft, it is removed. Nothing is kept for a guest, who cannot be told from the next one. */
export function writeDraft(owner: string, key: string, draft?: StoredDraft): void {
  const stored = readOwnerDrafts();
  const drafts = stored?.owner === owner ? stored.drafts : undefined;
  if (owner !== GUEST && (drafts || owner === currentOwner()))
    writeStored('session', 'drafts', { owner, drafts: { ...drafts, [key]: draft } });
}

export function forgetDrafts(): void {
  writeStored('session', 'drafts', null);
}

/** Drafts wait for their writer to sign in again, and go as soon as someone else does. */
export function forgetDraftsOfOthers(): void {
  const check = (): void => {
    if (session.get() && readOwnerDrafts()?.owner !== currentOwner()) forgetDrafts();
  };
  check();
  session.subscribe(check);
}
