import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { PayableChurch } from '#common/api/churches.ts';
import type { createPlan } from '#common/api/recurring.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { attempt, useReport } from '#src/lib/attempt.ts';
import type { NewGift } from '#src/offline/outbox.ts';
import { kindFor } from '../gifts/read-method.ts';
import { keepDraft, useDraft } from '../give/gift-draft.ts';
import { DraftForm, type FormExtras } from '../give/give-form.tsx';
import { canPay, payWith, useSavedMethods } from '../methods/methods-api.ts';
import { SavedMethodField } from '../methods/saved-method-field.tsx';
import { HowItIsPaid } from './how-it-is-paid.tsx';
import { MONTHLY, readRepeat, todayIn } from './read-repeat.ts';
import { RepeatFields } from './repeat-fields.tsx';
import { keepPlan } from './use-plans.ts';

/** The give form with a member's saved methods, and the choice to repeat the gift. */
export function MemberGiveForm({ church }: { church: PayableChurch }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useReport();
  const [draft, change] = useDraft();
  const methods = (useSavedMethods().data?.data ?? []).filter((each) =>
    canPay(each, church.currency),
  );
  // A card is charged at one tap, so it is never chosen for them: the list may arrive under their thumb.
  const saved = methods.find((each) =>
    draft.savedId === '' ? each.kind !== 'card' : each._id === draft.savedId,
  );
  const byCard = (saved?.kind ?? kindFor(draft, church.currency)) === 'card';
  const newCard = byCard && !saved;
  const today = todayIn(church.time_zone);
  const read = draft.repeat && readRepeat(t, draft.repeat, today);
  const startsLater = read !== null && read.repeat.start_day > today;

  function setUp({ terms, method }: NewGift): void {
    if (!read || method.kind === 'card') return;
    const {
      gift_id: plan_id,
      church_id,
      currency,
      lines,
      cover_fee,
      total_minor,
      note,
      anonymous,
    } = terms;
    const body = {
      ...read.repeat,
      plan_id,
      church_id,
      currency,
      lines,
      cover_fee,
      total_minor,
      note,
      anonymous,
      method,
    };
    report(
      attempt<typeof createPlan>(
        { method: 'POST', path: 'member/recurring-offerings', body },
        async (plan) => {
          keepDraft(null);
          await keepPlan(plan);
          await navigate(`/recurring-offering/${plan._id}`);
        },
      ),
    );
  }

  const extras: FormExtras = {
    saved: saved && payWith(saved),
    complete(gift) {
      if (read?.days.length === 0) return undefined;
      const terms = {
        ...gift.terms,
        save_method: !saved && draft.saveMethod,
        recurring: read?.repeat,
      };
      return { ...gift, terms };
    },
    action: (amount) =>
      read
        ? t(startsLater && !newCard ? 'recurring.set_up_amount' : 'recurring.give_and_repeat', {
            amount,
          })
        : t('give.submit', { amount }),
    send: startsLater && !newCard ? setUp : undefined,
    fields: (picker) => (
      <>
        <SavedMethodField
          methods={methods}
          value={saved?._id ?? 'other'}
          otherLabel={t('methods.other')}
          onChange={(savedId) => change({ savedId })}
        />
        {!saved && picker}
        {!saved && !(newCard && read) && (
          <CheckField
            label={t(byCard ? 'methods.keep_card' : 'methods.keep_wallet')}
            value={draft.saveMethod}
            onChange={(saveMethod) => change({ saveMethod })}
          />
        )}
        <div className="card flex flex-col gap-3 px-4 py-2">
          <SwitchField
            label={t('recurring.repeat')}
            hint={t('recurring.repeat_hint')}
            checked={read !== null}
            onChange={(on) => change({ repeat: on ? MONTHLY : null })}
          />
          {draft.repeat && read && (
            <div className="flex flex-col gap-3 pb-2">
              <RepeatFields
                draft={draft.repeat}
                read={read}
                today={today}
                onChange={(repeat) => change({ repeat })}
              />
              <HowItIsPaid byCard={byCard}>
                {newCard &&
                  ` ${t(startsLater ? 'recurring.new_card_later' : 'recurring.new_card')}`}
              </HowItIsPaid>
            </div>
          )}
        </div>
      </>
    ),
  };
  return <DraftForm church={church} draft={draft} change={change} extras={extras} />;
}
