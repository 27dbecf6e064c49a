import { createContext, use, useLayoutEffect, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import type { FormPage, Handover } from './form-page.ts';
import { BLANK_DRAFT, readDraft, saveGiftDraft, type GiftDraft } from './gift-draft.ts';

/** Set on the server, and in an app that began from the server's form. */
export const FormPageContext = createContext<FormPage | undefined>(undefined);

export interface DraftState {
  draft: GiftDraft;
  change: (changes: Partial<GiftDraft>) => void;
  /** Set once, if the inline script drove this form until now. */
  handover?: Handover;
}

/** The form's state, kept as it is typed. It begins as the server rendered it, and then takes what was typed meanwhile. */
export function useGiftDraft(church: PayableChurch, preset?: Partial<GiftDraft>): DraftState {
  const [search] = useSearchParams();
  const page = use(FormPageContext);
  const prerendered = usePrerendered();
  const read = (): GiftDraft => ({ ...readDraft(search, church), ...preset });
  const [readFirst] = useState(() => (prerendered ? read : undefined));
  const [draft, setDraft] = useState(() =>
    prerendered ? { ...BLANK_DRAFT, ...page?.preset } : read(),
  );
  const [handover, setHandover] = useState<Handover>();

  useLayoutEffect(() => {
    const left = window.inlineForm?.release();
    if (!left) return;
    // oxlint-disable-next-line react/set-state-in-effect -- hydration must first match the server's form
    setDraft((current) => ({ ...(readFirst?.() ?? current), ...left.typed }));
    setHandover(left);
  }, [readFirst]);

  return {
    draft,
    handover,
    change(changes) {
      setDraft({ ...draft, ...changes });
      saveGiftDraft({ ...draft, ...changes });
    },
  };
}
