import { useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { givingPath } from '#common/churches/churches.ts';
import { editPlan, type Plan } from '#common/giving/api/recurring.ts';
import { MAX_NOTE_LENGTH } from '#common/giving/gifts.ts';
import { isFault } from '#common/giving/recurring/plans.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { formatDay } from '#common/platform/days.ts';
import { MOBILE_MONEY_CURRENCY } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Confirm } from '#src/components/confirm.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { churchesApi } from '#src/features/churches/churches-api.ts';
import { WalletFields } from '#src/features/payments/method-picker.tsx';
import { payWith, useSavedMethods } from '#src/features/payments/methods-api.ts';
import { readMethod } from '#src/features/payments/read-method.ts';
import { SavedMethodField } from '#src/features/payments/saved-method-field.tsx';
import { formatClock } from '#src/lib/format-clock.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useQueryState } from '#src/lib/use-query-state.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { SingleAmount, SplitAmounts } from '../give/gift-amounts.tsx';
import {
  BLANK_DRAFT,
  saveGiftDraft,
  readGivingDefaults,
  type GiftDraft,
  type RepeatDraft,
} from '../give/gift-draft.ts';
import { readAmounts } from '../give/read-amounts.ts';
import { cleanText } from '../give/read-gift-form.ts';
import { openDays, startFor } from './next-charge.ts';
import { PaymentMethodNotice } from './payment-method-notice.tsx';
import { readRepeat } from './read-repeat.ts';
import { RepeatFields } from './repeat-fields.tsx';
import { keepPlan, queueOrder } from './use-plans.ts';
import { WithPlan } from './with-plan.tsx';

const DATES_SHOWN = 3;

function draftOfPlan({
  lines,
  currency,
  method,
  ...plan
}: Plan): GiftDraft & { repeat: RepeatDraft } {
  const parts = lines.map(
    (line) => [line.offering_type_id, formatAmount(line.amount_minor, currency)] as const,
  );
  const [typeId = '', amount = ''] = parts[0] ?? [];
  return {
    ...BLANK_DRAFT,
    typeId,
    amount,
    parts: parts.length > 1 ? Object.fromEntries(parts) : null,
    coverFee: plan.cover_fee,
    note: plan.note ?? '',
    anonymous: plan.anonymous,
    savedId: method.card_id ?? 'other',
    phone: formatPhone(method.phone ?? readGivingDefaults().phone),
    network: method.network ?? null,
    repeat: {
      frequency: plan.frequency,
      start: plan.start_day,
      end: plan.end_day ?? '',
      time: plan.time,
    },
  };
}

function EditForm({
  plan,
  church,
  methods,
}: {
  plan: Plan;
  church: PayableChurch;
  methods: SavedMethod[];
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  // The fields show their own problems as they are typed.
  const {
    values: draft,
    change,
    frame,
    submit,
    discard,
  } = useForm(draftOfPlan(plan), { send, reviews: true });
  const [startPicked, setStartPicked] = useState(false);
  const [asking, setAsking] = useState(false);
  const [unreached, setUnreached] = useState(false);
  const agreed = useRef(false);
  const { currency } = church;
  const today = todayIn(church.time_zone);
  const cards = methods.filter((each) => each.kind === 'card' && !each.expired);
  const card = cards.find((each) => each._id === draft.savedId);
  const amounts = readAmounts(t, draft, church);
  const wallet = readMethod(t, draft, MOBILE_MONEY_CURRENCY);
  const method = card ? payWith(card).method : wallet.method;
  const read = readRepeat(t, draft.repeat, today, plan.start_day);
  const { frequency, start_day: startDay, end_day: endDay = null, time = plan.time } = read.repeat;
  const days =
    Object.keys(read.problems).length > 0
      ? []
      : openDays(plan, today, DATES_SHOWN, { frequency, startDay, endDay });
  const [next] = days;
  const [before] = openDays(plan, today, 1);
  const sooner = next !== undefined && before !== undefined && next + time < before + plan.time;
  const resumes = plan.status === 'paused' && isFault(plan.problem);

  async function send(): Promise<Failure | undefined> {
    if (
      !method ||
      method.kind === 'card' ||
      Object.keys({ ...amounts.problems, ...read.problems }).length > 0
    )
      return undefined;
    if (sooner && !agreed.current) {
      setAsking(true);
      return undefined;
    }
    agreed.current = false;
    const body = {
      ...read.repeat,
      lines: amounts.lines.map(({ offering_type_id, amount_minor }) => ({
        offering_type_id,
        amount_minor,
      })),
      cover_fee: draft.coverFee,
      total_minor: amounts.givingMinor + (draft.coverFee ? amounts.feeMinor : 0),
      method,
      note: cleanText(draft.note) ?? '',
      anonymous: draft.anonymous,
    };
    const params = { id: plan._id };
    const failure = await runMutation({ call: editPlan, params, body }, async (changed) => {
      await keepPlan(changed);
      discard();
      if (resumes) await queueOrder(plan._id, 'resume');
      await navigate(`/recurring-offering/${plan._id}`, { replace: true });
    });
    setUnreached(failure?.kind === 'unanswered' && failure.code === undefined);
    return failure;
  }

  const amountFields = {
    church,
    draft,
    givingMinor: amounts.givingMinor,
    problems: amounts.problems,
    onChange: change as (changes: Partial<GiftDraft>) => void,
  };
  return (
    <>
      <Form
        {...frame}
        problem={frame.problem && (unreached ? t('recurring.needs_network') : frame.problem)}
        action={t(resumes ? 'recurring.save_and_resume' : 'account.save')}
      >
        <SingleAmount {...amountFields} />
        <SplitAmounts {...amountFields} />
        <SavedMethodField
          methods={cards}
          value={card?._id ?? 'other'}
          otherLabel={t('give.method.mobile_money')}
          onChange={(savedId) => change({ savedId })}
        />
        {!card && <WalletFields draft={draft} problems={wallet.problems} onChange={change} />}
        <p className="text-sm text-soft">
          {t('recurring.other_card')}{' '}
          <Link
            to={givingPath(church.code)}
            className="font-semibold text-accent underline"
            onClick={() =>
              saveGiftDraft({
                ...draft,
                repeat: null,
                savedId: 'other',
                kind: 'card',
                saveMethod: true,
              })
            }
          >
            {t('recurring.give_with_new_card')}
          </Link>
        </p>
        <RepeatFields
          draft={draft.repeat}
          read={{ ...read, days }}
          today={today}
          onChange={(repeat) => {
            const picked = startPicked || repeat.start !== draft.repeat.start;
            setStartPicked(picked);
            const start = picked ? repeat.start : startFor(plan, repeat.frequency, today);
            change({ repeat: { ...repeat, start } });
          }}
        />
        <PaymentMethodNotice byCard={card !== undefined} />
        <SwitchField
          label={t('give.cover_fee')}
          hint={t('give.cover_fee_amount', { fee: formatMoney(amounts.feeMinor, currency) })}
          checked={draft.coverFee}
          onChange={(coverFee) => change({ coverFee })}
        />
        <SwitchField
          label={t('give.stay_anonymous')}
          hint={t('give.anonymous_hint')}
          checked={draft.anonymous}
          onChange={(anonymous) => change({ anonymous })}
        />
        <TextField
          label={t('give.note')}
          maxLength={MAX_NOTE_LENGTH}
          value={draft.note}
          onChange={(note) => change({ note })}
        />
      </Form>
      {asking && sooner && (
        <Confirm
          title={t('recurring.sooner_title')}
          text={t('recurring.sooner_text', {
            next: `${formatDay(next)}, ${formatClock(time)}`,
            before: `${formatDay(before)}, ${formatClock(plan.time)}`,
          })}
          look="main"
          action={t('recurring.sooner_confirm')}
          onConfirm={() => {
            agreed.current = true;
            void submit();
          }}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Editor({ plan }: { plan: Plan }): ReactElement {
  const churchQuery = useQueryState(churchesApi.useChurchQuery(plan.church.code));
  const methodsQuery = useSavedMethods();
  return (
    <Loaded query={churchQuery}>
      {(church) => (
        <Loaded query={methodsQuery}>
          {({ data }) => <EditForm plan={plan} church={church} methods={data} />}
        </Loaded>
      )}
    </Loaded>
  );
}

export function EditPlanPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <Page title={t('recurring.edit_title')}>
      <WithPlan>{({ plan }) => <Editor plan={plan} />}</WithPlan>
    </Page>
  );
}
