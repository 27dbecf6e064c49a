import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import type { Plan } from '#common/giving/api/recurring.ts';
import { isClosed } from '#common/giving/recurring/plans.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { canPay, payWith, useSavedMethods } from '#src/features/payments/methods-api.ts';
import { kindFor } from '#src/features/payments/read-method.ts';
import { SavedMethodField } from '#src/features/payments/saved-method-field.tsx';
import { todayIn } from '#src/lib/format-time.ts';
import { newId } from '#src/lib/new-id.ts';
import type { NewGift } from '#src/offline/database.ts';
import { isAlike } from '#src/offline/send-rules.ts';
import { saveGiftDraft, readDraft } from '../give/gift-draft.ts';
import { DraftForm, type FormExtras } from '../give/give-form.tsx';
import { useGiftDraft } from '../give/use-gift-draft.ts';
import { findSameMemberGift } from '../history/find-same-gift.ts';
import { useHistory } from '../history/history-api.ts';
import { PaymentMethodNotice } from './payment-method-notice.tsx';
import { MONTHLY, readRepeat } from './read-repeat.ts';
import { RepeatFields } from './repeat-fields.tsx';
import { usePlans } from './use-plans.ts';
import { useSchedulePlan } from './use-schedule-plan.ts';

/** The give form with a member's saved methods, and the choice to repeat the gift. */
export function MemberGiveForm({ church }: { church: PayableChurch }): ReactElement {
  const { t } = useTranslation();
  const schedule = useSchedulePlan();
  const setUp = useSearchParams()[0].has('repeat') && !readDraft().repeat;
  const { draft, change, handover } = useGiftDraft(church, setUp ? { repeat: MONTHLY } : undefined);
  const [twin, setTwin] = useState<{ plan: Plan; goOn: () => void }>();
  const views = usePlans().data ?? [];
  const rows = useHistory().data?.rows ?? [];
  const methods = (useSavedMethods().data?.data ?? []).filter((each) =>
    canPay(each, church.currency),
  );
  // A card is charged at one tap, so it is preset only if it is what they chose last time.
  const saved = methods.find((each) =>
    draft.savedId === '' ? each.kind !== 'card' : each._id === draft.savedId,
  );
  const byCard = (saved?.kind ?? kindFor(draft, church.currency)) === 'card';
  const newCard = byCard && !saved;
  const today = todayIn(church.time_zone);
  const read = draft.repeat && readRepeat(t, draft.repeat, today);
  const startsLater = read !== null && read.repeat.start_day > today;

  function onTap(gift: NewGift, give: () => void): void {
    if (!draft.repeat || !read) return give();
    const { planId = newId(), frequency } = draft.repeat;
    let goOn = give;
    if (startsLater && !newCard) {
      change({ repeat: { ...draft.repeat, planId } });
      goOn = () => schedule(planId, gift, read.repeat);
    }
    const plan = views
      .map((view) => view.plan)
      .find(
        (each) =>
          each._id !== planId &&
          !isClosed(each.status) &&
          each.frequency === frequency &&
          isAlike(each, gift),
      );
    return plan ? setTwin({ plan, goOn }) : goOn();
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
    action(amount) {
      if (!read) return t('give.submit', { amount });
      const often = t(`recurring.often.${read.repeat.frequency}`);
      return t(startsLater && !newCard ? 'recurring.set_up_amount' : 'recurring.give_and_repeat', {
        amount,
        often,
      });
    },
    findSame: (gift) => findSameMemberGift(gift, rows),
    onTap,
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
              <PaymentMethodNotice byCard={byCard}>
                {newCard &&
                  ` ${t(startsLater ? 'recurring.new_card_later' : 'recurring.new_card')}`}
              </PaymentMethodNotice>
            </div>
          )}
        </div>
      </>
    ),
  };
  return (
    <>
      <DraftForm
        church={church}
        draft={draft}
        change={change}
        handover={handover}
        extras={extras}
      />
      {twin && (
        <Confirm
          title={t('recurring.twin_title')}
          text={t('recurring.twin_text')}
          look="plain"
          action={t('recurring.twin_anyway')}
          onConfirm={twin.goOn}
          onClose={() => setTwin(undefined)}
        >
          <ButtonLink
            to={`/recurring-offering/${twin.plan._id}`}
            look="main"
            onClick={() => saveGiftDraft(null)}
          >
            {t('recurring.see_it')}
          </ButtonLink>
        </Confirm>
      )}
    </>
  );
}
