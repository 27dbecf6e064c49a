import { createContext, use, useEffect, useEffectEvent, useRef, useState } from 'react';
import { currentOwner } from '#src/offline/current-session.ts';
import { readDraft, storable, writeDraft, type Fields, type StoredDraft } from './draft-store.ts';
import { newId } from './new-id.ts';

/** Tells apart forms that have one address, such as those of two churches that one user runs. */
export const DraftScope = createContext('');

/** The state of a restored draft: `overtaken` if someone has since changed the same fields. */
export type Restored = 'kept' | 'overtaken' | 'unanswered';

/** The outcome of a submission. `unknown` may have been saved. */
export type Sent = 'saved' | 'unsaved' | 'unknown';

export interface Draft<Values> {
  values: Values;
  /** Something is typed that has not been saved. */
  unsaved: boolean;
  restored?: Restored;
  /** The values and the id as they are this instant, which may be ahead of the render. */
  latest: () => { values: Values; id: string };
  change: (changes: Partial<Values>) => void;
  discard: () => void;
  /** Gives the next submission a new id, so that it is not taken for a retry. */
  renewId: () => void;
  /** Call it when the values are sent, and call its result with the outcome. */
  beginSending: () => (outcome: Sent) => void;
  element: HTMLFormElement | null;
  /** Takes the form's element. Nothing is kept or brought back without it. */
  attach: (element: HTMLFormElement | null) => void;
}

/** A form that is shown afresh because its draft has just been saved must not bring that draft back. */
const beingSent = new Set<string>();

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function differing(typed: object, base: object): Fields {
  return Object.fromEntries(
    Object.entries(typed).filter(([name, value]) => !isSame(value, (base as Fields)[name])),
  );
}

/** A form is known by its address, the heading of its dialog or panel, and its fields. */
function keyOf(element: HTMLFormElement, scope: string, base: object): string {
  const heading = element.closest('dialog, section')?.querySelector('h2')?.textContent;
  return JSON.stringify([location.pathname + location.search, scope, heading, Object.keys(base)]);
}

function restoredStateOf({ base, typed, unanswered }: StoredDraft, now: Fields): Restored {
  if (unanswered) return 'unanswered';
  return Object.keys(typed).every((name) => isSame(base[name], now[name])) ? 'kept' : 'overtaken';
}

/**
 * What is typed, laid over `source`. A field that nobody has touched follows the source, so a form
 * that opened on an old answer takes up the fresh one. What is typed is kept for its writer until
 * it is saved or discarded, or its dialog is closed.
 */
export function useDraft<Values extends object>(source: Values): Draft<Values> {
  type Changes = Partial<Values>;
  const scope = use(DraftScope);
  const [owner] = useState(currentOwner);
  const [firstId] = useState(newId);
  const [element, attach] = useState<HTMLFormElement | null>(null);
  const [base, setBase] = useState(source);
  const [typed, setTyped] = useState<Changes>({});
  // What was saved stands in for the source, until that is fetched again.
  const [saved, setSaved] = useState<Changes>({});
  const [restored, setRestored] = useState<StoredDraft>();
  const now = useRef({ id: firstId, typed, unanswered: false, key: '' });
  if (!isSame(base, source)) {
    setBase(source);
    setSaved({});
  }
  const untyped = { ...base, ...saved };

  function update(changes: Partial<typeof now.current>): void {
    const { key, id, unanswered, typed: all } = Object.assign(now.current, changes);
    setTyped(all);
    const kept = differing(storable(all), untyped);
    const draft = { id, unanswered, base: storable(untyped), typed: kept };
    if (key) writeDraft(owner, key, Object.keys(kept).length > 0 ? draft : undefined);
  }

  const restore = useEffectEvent((form: HTMLFormElement): string => {
    const key = Object.keys(base).length > 0 ? keyOf(form, scope, base) : '';
    now.current.key = key;
    const draft = beingSent.has(key) ? undefined : readDraft(owner, key);
    // A dialog's record is not in the address, so one that starts from other values may be another's.
    if (!draft || (form.closest('dialog') && !isSame(draft.base, storable(base)))) return key;
    const kept = differing(draft.typed, base);
    const { id, unanswered } = draft;
    if (Object.keys(kept).length === 0) writeDraft(owner, key);
    else {
      Object.assign(now.current, { id, unanswered, typed: { ...kept, ...now.current.typed } });
      setTyped(now.current.typed);
      setRestored({ ...draft, typed: kept });
    }
    return key;
  });

  const cancel = useEffectEvent((key: string) => {
    now.current.key = '';
    writeDraft(owner, key);
  });

  useEffect(() => {
    if (!element) return undefined;
    const key = restore(element);
    const screen = element.closest('dialog')?.parentElement;
    return () => {
      // A dialog that goes while its screen stays was closed, which is how one cancels it.
      if (!element.isConnected && screen?.isConnected) cancel(key);
    };
  }, [element]);

  return {
    values: { ...untyped, ...typed },
    unsaved: Object.keys(differing(typed, untyped)).length > 0,
    restored: restored && restoredStateOf(restored, base as Fields),
    element,
    attach,
    latest: () => ({ values: { ...untyped, ...now.current.typed }, id: now.current.id }),
    change: (changes) => update({ typed: { ...now.current.typed, ...changes } }),
    renewId: () => update({ id: newId() }),
    discard() {
      update({ typed: {}, id: newId(), unanswered: false });
      setRestored(undefined);
    },
    beginSending() {
      const { key, typed: sent } = now.current;
      beingSent.add(key);
      update({ unanswered: true });
      return (outcome) => {
        beingSent.delete(key);
        setRestored(undefined);
        if (outcome !== 'saved') return update({ unanswered: outcome === 'unknown' });
        setSaved((earlier) => ({ ...earlier, ...sent }));
        const since = Object.entries(now.current.typed).filter(
          ([name, value]) => value !== (sent as Fields)[name],
        );
        update({ typed: Object.fromEntries(since) as Changes, unanswered: false });
      };
    },
  };
}
