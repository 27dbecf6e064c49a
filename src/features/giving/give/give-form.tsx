import { useState, type ReactElement, type ReactNode, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { describeMethod, shownMethod } from '#src/features/payments/describe-method.ts';
import { MethodPicker } from '#src/features/payments/method-picker.tsx';
import { kindFor } from '#src/features/payments/read-method.ts';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { queueGift, type NewGift } from '#src/offline/outbox.ts';
import { session } from '#src/offline/session.ts';
import { GiftAmounts } from './gift-amounts.tsx';
import {
  saveGiftDraft,
  readGivingDefaults,
  saveGivingDefaults,
  useGiftDraft,
  type GiftDraft,
} from './gift-draft.ts';
import { GiverDetails } from './giver-details.tsx';
import { readGiftForm } from './read-gift-form.ts';
import { findSameGift, SameGiftDialog, type SameGift } from './same-gift-dialog.tsx';

/** What a member's form has in place of a guest's. */
export interface FormExtras {
  saved?: Pick<NewGift, 'method' | 'cardLabel'>;
  /** Wraps the fields for a new wallet or card. */
  fields: (methodPicker: ReactNode, submitted: boolean) => ReactNode;
  /** Adds to a gift that is valid so far. Undefined if the member's own fields are not. */
  complete: (gift: NewGift) => NewGift | undefined;
  action?: (amount: string) => string;
  findSame: (gift: NewGift) => Promise<SameGift | undefined>;
  /** Decides what a tap does. `give` queues the gift, as for a guest. */
  onTap: (gift: NewGift, give: () => void) => void;
}

interface DraftFormProps {
  church: PayableChurch;
  draft: GiftDraft;
  change: (changes: Partial<GiftDraft>) => void;
  extras?: FormExtras;
}

export function GuestGiveForm({ church }: { church: PayableChurch }): ReactElement {
  const [draft, change] = useGiftDraft();
  return <DraftForm church={church} draft={draft} change={change} />;
}

export function DraftForm({ church, draft, change, extras }: DraftFormProps): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  // One id for as long as this form is on the screen, so that two taps are one gift.
  const [giftId] = useState(newId);
  const [submitted, setSubmitted] = useState(false);
  const [sameGift, setSameGift] = useState<SameGift>();

  const { currency } = church;
  const read = readGiftForm(
    t,
    draft,
    church,
    { giftId, language: currentLanguage() },
    extras?.saved,
  );
  const { amounts, totalMinor } = read;
  const gift = read.gift && extras ? extras.complete(read.gift) : read.gift;
  const problems = submitted ? read.problems : {};
  const amountKnown = Object.keys(amounts.problems).length === 0;
  const byCard = !extras && kindFor(draft, currency) === 'card';

  async function give(sound: NewGift): Promise<void> {
    const key = await queueGift(sound);
    saveGivingDefaults({ ...draft, churchCode: readGivingDefaults().churchCode });
    saveGiftDraft(null);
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

  const contactField = (
    <TextField
      label={t('give.contact')}
      hint={t(
        session.get() ? 'account.receipt_hint' : `give.contact_hint_${byCard ? 'card' : 'wallet'}`,
      )}
      inputMode="email"
      autoComplete="email"
      autoCapitalize="none"
      maxLength={MAX_EMAIL_LENGTH}
      value={draft.contact}
      problem={problems.contact}
      onChange={(contact) => change({ contact })}
    />
  );
  const picker = (
    <MethodPicker
      draft={draft}
      currency={currency}
      problems={problems}
      onChange={(changes) => change({ ...changes, savedId: 'other' })}
    />
  );
  const amount = formatMoney(totalMinor, currency);
  const fee = amountKnown && { fee: formatMoney(amounts.feeMinor, currency) };

  return (
    <form noValidate onSubmit={submit} className="flex grow flex-col gap-4">
      <GiftAmounts
        church={church}
        draft={draft}
        givingMinor={amounts.givingMinor}
        problems={submitted ? amounts.problems : {}}
        onChange={change}
      />
      {extras ? extras.fields(picker, submitted) : picker}
      {byCard && contactField}
      <div className="card px-4 py-2">
        <SwitchField
          label={t('give.cover_fee')}
          hint={fee ? t('give.cover_fee_amount', fee) : t('give.cover_fee_hint')}
          checked={draft.coverFee}
          onChange={(coverFee) => change({ coverFee })}
        />
      </div>
      <GiverDetails draft={draft} contactField={!byCard && contactField} onChange={change} />
      <div className="sticky bottom-(--tabs) -mx-4 -mb-4 bg-page px-4 py-2.5 max-lg:mt-auto">
        <Button
          type="submit"
          look="main"
          className="w-full flex-col gap-0! py-1! leading-tight tabular-nums"
        >
          {amountKnown
            ? (extras?.action?.(amount) ?? t('give.submit', { amount }))
            : t('give.title')}{' '}
          {gift && (
            <span className="text-sm font-normal">
              {describeMethod(t, shownMethod(gift.method, gift.cardLabel))}
            </span>
          )}
        </Button>
      </div>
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
