import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router-dom';
import type { Repeat } from '#common/giving/api/giving.ts';
import { createPlan } from '#common/giving/api/recurring.ts';
import { showError } from '#src/lib/feedback.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { NewGift } from '#src/offline/database.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { saveGiftDraft } from '../give/gift-draft.ts';
import { keepPlan } from './use-plans.ts';

/** Gives what sets up a recurring offering with no gift now. It needs the network, and is safe to repeat. */
export function useSchedulePlan(): (planId: string, gift: NewGift, repeat: Repeat) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const report = useReportFailure();
  async function schedule(
    planId: string,
    { terms, method }: NewGift,
    repeat: Repeat,
  ): Promise<Failure | undefined> {
    if (method.kind === 'card') return undefined;
    const { church_id, currency, lines, cover_fee, total_minor, note, anonymous } = terms;
    const body = {
      ...repeat,
      plan_id: planId,
      church_id,
      currency,
      lines,
      cover_fee,
      total_minor,
      note,
      anonymous,
      method,
    };
    const failure = await runMutation({ call: createPlan, body }, keepPlan);
    if (failure?.kind === 'unanswered' && failure.code === undefined) {
      dispatch(showError({ text: t('recurring.needs_network') }));
      return undefined;
    }
    // A clash means that an earlier try did arrive, and the form was changed since.
    if (!failure || failure.code === 'plan_conflict') {
      saveGiftDraft(null);
      await navigate(`/recurring-offering/${planId}`);
    }
    return failure;
  }
  return (...asked) => report(schedule(...asked));
}
