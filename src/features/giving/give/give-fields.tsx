import { CircleAlert } from 'lucide-react';
import { use, useMemo, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { MethodPicker } from '#src/features/payments/method-picker.tsx';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import { session } from '#src/offline/current-session.ts';
import { peopleCovered } from '../others/describe-others.ts';
import { OthersSection } from '../others/others-section.tsx';
import type { ReadOthers } from '../others/read-others.ts';
import { describeForm } from './describe-form.ts';
import { SingleAmount, SplitAmounts } from './gift-amounts.tsx';
import { BLANK_DRAFT, type GiftDraft } from './gift-draft.ts';
import { GiverDetails } from './giver-details.tsx';
import { listMonths, type MonthChoice } from './list-months.ts';
import { LiveText } from './live-text.tsx';
import { offersMonths } from './read-amounts.ts';
import { NO_STAMP, readGiftForm, type ReadForm } from './read-gift-form.ts';
import { TitheMonthsField } from './tithe-months-field.tsx';
import { FormPageContext } from './use-gift-draft.ts';

interface GiveFieldsProps {
  church: PayableChurch;
  draft: GiftDraft;
  read: ReadForm;
  covered: ReadOthers;
  showProblems: boolean;
  /** In place of "Give" and the amount. */
  action?: string;
  /** Wraps the fields for a new wallet or card. */
  wrapPicker?: (picker: ReactNode) => ReactNode;
  onChange: (changes: Partial<GiftDraft>) => void;
}

/** The server's names, if it sent them: a browser takes long over its first date, and may spell them otherwise. */
function useMonths(): MonthChoice[] {
  const { language } = useTranslation().i18n;
  const page = use(FormPageContext);
  return useMemo(
    () => (page?.language === language ? page.months : listMonths(language)),
    [page, language],
  );
}

/** All that is in the give form. The amount, type, number and Give fit a screen of 360 by 640. */
export function GiveFields(props: GiveFieldsProps): ReactElement {
  const { church, draft, read, covered, showProblems, action, wrapPicker, onChange } = props;
  const { t, i18n } = useTranslation();
  const prerendered = usePrerendered();
  const posted = use(FormPageContext)?.posted;
  const months = useMonths();
  // With no script, nothing would keep these texts true as she goes on typing.
  const texts = posted
    ? describeForm(t, BLANK_DRAFT, church, readGiftForm(t, BLANK_DRAFT, church, NO_STAMP), months)
    : describeForm(t, draft, church, read, months);
  const problems = { ...(showProblems && read.problems), ...posted?.problems };
  const { amount: amountProblem } = posted?.problems ?? {};
  const amountFields = {
    church,
    draft,
    givingMinor: read.amounts.givingMinor,
    problems: {
      ...(showProblems && read.amounts.problems),
      ...(amountProblem && { total: { text: amountProblem } }),
    },
    onChange,
  };
  const picker = (
    <MethodPicker
      draft={draft}
      currency={church.currency}
      problems={problems}
      onChange={(changes) => onChange({ ...changes, savedId: 'other' })}
    />
  );
  const people = peopleCovered(t, { ...read.amounts, others: covered.others }, i18n.language);
  const hasMonths = prerendered
    ? church.offering_types.some((type) => type.is_tithe)
    : offersMonths(draft, church);

  return (
    <>
      {posted?.notice && (
        <div role="alert">
          <Notice tone="bad" icon={CircleAlert}>
            {posted.notice}
          </Notice>
        </div>
      )}
      <SingleAmount {...amountFields} />
      {wrapPicker ? wrapPicker(picker) : picker}
      <SplitAmounts {...amountFields} />
      <OthersSection
        church={church}
        draft={draft}
        read={covered}
        submitted={showProblems}
        onChange={onChange}
      />
      {hasMonths && (
        <TitheMonthsField
          months={months}
          value={draft.months}
          summary={texts.months}
          onChange={(chosen) => onChange({ months: chosen })}
        />
      )}
      <div className="card px-4 py-2">
        <SwitchField
          name="cover_fee"
          label={t('give.cover_fee')}
          hint={<LiveText name="fee" text={texts.fee} />}
          checked={draft.coverFee}
          onChange={(coverFee) => onChange({ coverFee })}
        />
      </div>
      <GiverDetails draft={draft} summary={texts.giver} onChange={onChange} />
      <TextField
        name="contact"
        label={t('give.contact')}
        hint={t(session.get() ? 'account.receipt_hint' : 'give.contact_hint')}
        inputMode="email"
        autoComplete="email"
        autoCapitalize="none"
        maxLength={MAX_EMAIL_LENGTH}
        value={draft.contact}
        problem={problems.contact}
        onChange={(contact) => onChange({ contact })}
      />
      <div className="fixed inset-x-0 bottom-(--tabs) z-10 mx-auto max-w-lg bg-page px-4 py-2 lg:left-64">
        <Button
          type="submit"
          look="main"
          className="w-full flex-col gap-0! py-1! leading-tight tabular-nums"
        >
          <LiveText name="action" text={action ?? texts.action} />{' '}
          {people && <span className="max-w-full truncate text-sm font-normal">{people} </span>}
          <LiveText name="method" text={texts.method} className="text-sm font-normal" />
        </Button>
      </div>
    </>
  );
}
