import {
  use,
  useLayoutEffect,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
  type SubmitEvent,
} from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { givingPath } from '#common/churches/churches.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { NewGift } from '#src/offline/database.ts';
import { queueGift } from '#src/offline/outbox.ts';
import { readOthers } from '../others/read-others.ts';
import { rememberGift } from './gift-draft.ts';
import { GiveFields } from './give-fields.tsx';
import { readGiftForm } from './read-gift-form.ts';
import { findSameGift, SameGiftDialog, type SameGift } from './same-gift-dialog.tsx';
import { FormPageContext, useGiftDraft, type DraftState } from './use-gift-draft.ts';

/** What a member's form has in place of a guest's. */
export interface FormExtras {
  saved?: Pick<NewGift, 'method' | 'cardLabel'>;
  /** Wraps the fields for a new wallet or card. */
  fields: (methodPicker: ReactNode) => ReactNode;
  /** Adds to a gift that is valid so far. Undefined if the member's own fields are not. */
  complete: (gift: NewGift) => NewGift | undefined;
  action?: (amount: string) => string;
  findSame: (gift: NewGift) => Promise<SameGift | undefined>;
  /** Decides what a tap does. `give` queues the gift, as for a guest. */
  onTap: (gift: NewGift, give: () => void) => void;
}

interface DraftFormProps extends DraftState {
  church: PayableChurch;
  extras?: FormExtras;
}

export function GuestGiveForm({ church }: { church: PayableChurch }): ReactElement {
  return <DraftForm church={church} {...useGiftDraft(church)} />;
}

/** The one give form. The server renders it, a browser with no script posts it, and the app hydrates it. */
export function DraftForm(props: DraftFormProps): ReactElement {
  const { church, draft, change, handover, extras } = props;
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const page = use(FormPageContext);
  const prerendered = usePrerendered();
  const form = useRef<HTMLFormElement>(null);
  // One id for as long as this form is on the screen, so that two taps are one gift.
  const [giftId] = useState(newId);
  const [submitted, setSubmitted] = useState(page?.posted !== undefined);
  const [sameGift, setSameGift] = useState<SameGift>();

  const stamp = { giftId, language: currentLanguage() };
  const covered = readOthers(t, draft, church);
  const read = readGiftForm(t, draft, church, stamp, extras?.saved, covered);
  const gift = read.gift && extras ? extras.complete(read.gift) : read.gift;
  const amountKnown = Object.keys(read.amounts.problems).length === 0;

  useLayoutEffect(() => {
    // A member's form is drawn afresh, and she may be halfway through a field.
    const field = handover?.focused && form.current?.elements.namedItem(handover.focused);
    if (field instanceof HTMLInputElement && field !== document.activeElement) {
      field.focus({ preventScroll: true });
      field.setSelectionRange(field.value.length, field.value.length);
    }
    if (handover?.pending) queueMicrotask(() => form.current?.requestSubmit());
  }, [handover]);

  async function give(valid: NewGift): Promise<void> {
    const key = await queueGift(valid);
    rememberGift(draft, valid);
    const path = `/gifts/${key}`;
    if (location.pathname !== path) await navigate(path);
  }

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!gift) return focusFirstProblem(event.currentTarget, () => setSubmitted(true));
    const { findSame = findSameGift, onTap } = extras ?? {};
    const giveUnlessSame = (): void =>
      reportWrite(findSame(gift).then((same) => (same ? setSameGift(same) : give(gift))));
    return onTap ? onTap(gift, giveUnlessSame) : giveUnlessSame();
  }

  return (
    <form
      ref={form}
      method="post"
      action={`${givingPath(church.code)}&lang=${currentLanguage()}`}
      noValidate
      onSubmit={submit}
      className="flex grow flex-col gap-3 pb-16"
    >
      {prerendered && <input type="hidden" name="nonce" value={page?.nonce} />}
      <GiveFields
        church={church}
        draft={draft}
        covered={covered}
        read={{ ...read, gift }}
        showProblems={submitted || handover?.submitted === true}
        action={
          amountKnown ? extras?.action?.(formatMoney(read.totalMinor, church.currency)) : undefined
        }
        wrapPicker={extras?.fields}
        onChange={change}
      />
      {sameGift && gift && (
        <SameGiftDialog
          same={sameGift}
          onGiveAnyway={() => reportWrite(give(gift))}
          onClose={() => setSameGift(undefined)}
        />
      )}
    </form>
  );
}
