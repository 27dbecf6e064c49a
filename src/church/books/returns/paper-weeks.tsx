import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  enterPaperWeek,
  reversePaperWeek,
  type MonthlyReturn,
  type PaperWeek,
} from '#common/books/api/returns.ts';
import type { ChurchName } from '#common/churches/api/church-fields.ts';
import { listOfferingTypes } from '#common/churches/api/offering-types.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { addDays, formatDay } from '#common/platform/days.ts';
import { nameIn } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { sumLines } from '#common/platform/money/split.ts';
import { startOfPeriod } from '#common/platform/periods.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { choicesOf, namedChoices } from '#src/staff/choices.ts';
import { DataTable } from '#src/staff/data-table.tsx';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { PriceField, priceMinorOf, priceProblem } from '#src/staff/price-field.tsx';
import { ReasonDialog } from '#src/staff/reason-dialog.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { Section } from './returns-frame.tsx';

const WEEKS_OFFERED = 57;

type PaperAssembly = ChurchName & { currency: Currency };

interface PaperDialogProps {
  assemblies: PaperAssembly[];
  /** Else the latest. */
  sunday?: string;
  onClose: () => void;
}

export function PaperDialog({ assemblies, sunday, onClose }: PaperDialogProps): ReactElement {
  const { t } = useTranslation();
  const { today } = useChurch().church;
  const saved = useSaved(onClose);
  const [churchId, setChurchId] = useState(
    assemblies.length === 1 ? (assemblies[0]?._id ?? '') : '',
  );
  const assembly = assemblies.find(({ _id }) => _id === churchId);
  const currency = assembly?.currency ?? 'GHS';
  const query = useStaffQuery(
    assembly
      ? { call: listOfferingTypes, query: { church_id: churchId, limit: MAX_PAGE_SIZE } }
      : null,
  );
  const types = query.data?.data ?? [];
  const sundays = Array.from({ length: WEEKS_OFFERED }, (_, back) =>
    addDays(startOfPeriod('week', today), -7 * back),
  );
  const linesOf = (
    values: Record<string, string>,
  ): { offering_type_id: string; amount_minor: number }[] =>
    types
      .map(({ _id }) => ({
        offering_type_id: _id,
        amount_minor: priceMinorOf(t, values[_id] ?? '', currency),
      }))
      .filter((line) => line.amount_minor > 0);
  const form = useForm<Record<string, string> & { sunday: string }>(
    { sunday: sundays.find((each) => each === sunday) ?? startOfPeriod('week', today) },
    {
      check: (values) => ({
        church_id: !assembly && t('auth.needed'),
        ...Object.fromEntries(
          types.map(({ _id }, index) => [
            _id,
            priceProblem(t, values[_id] ?? '', currency) ||
              (index === 0 && linesOf(values).length === 0 && t('returns.no_amount')),
          ]),
        ),
      }),
      send: (values, weekId) =>
        runMutation(
          {
            call: enterPaperWeek,
            body: {
              church_id: churchId,
              week_id: weekId,
              sunday: values.sunday,
              lines: linesOf(values),
            },
          },
          saved,
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('returns.enter_paper')}
      text={t('returns.enter_paper_text')}
      onClose={onClose}
    >
      <SelectField
        label={t('staff.level.assembly')}
        choices={[...(assembly ? [] : [{ value: '', label: '' }]), ...namedChoices(assemblies)]}
        value={churchId}
        problem={assembly ? undefined : form.field('church_id').problem}
        onChange={setChurchId}
      />
      <SelectField
        {...form.field('sunday')}
        label={t('returns.week_of')}
        choices={choicesOf(sundays, formatDay)}
      />
      {assembly && (
        <Loaded query={query}>
          {() => (
            <div className="grid grid-cols-2 items-start gap-3">
              {types.map(({ _id, names }) => (
                <PriceField
                  key={_id}
                  {...form.field(_id)}
                  value={form.values[_id] ?? ''}
                  label={nameIn(names, currentLanguage())}
                  currency={currency}
                />
              ))}
            </div>
          )}
        </Loaded>
      )}
      <Facts rows={[[t('gift.total'), formatMoney(sumLines(linesOf(form.values)), currency)]]} />
    </FormDialog>
  );
}

export function PaperWeeks({
  found: { paper_weeks: weeks, currency, may },
}: {
  found: MonthlyReturn;
}): ReactElement {
  const { t } = useTranslation();
  const [reversing, setReversing] = useState<PaperWeek>();
  return (
    <Section title={t('returns.paper_weeks')} currency={currency}>
      <DataTable<PaperWeek>
        label={t('returns.paper_weeks')}
        rows={weeks}
        columns={[
          { title: t('returns.week_of'), card: 'title', cell: (week) => formatDay(week.sunday) },
          { title: t('returns.recorded_by'), cell: (week) => week.entered_by },
          {
            title: t('history.status'),
            card: 'under',
            cell: (week) =>
              week.reversal_reason === null ? (
                may.enter_paper && (
                  <button
                    type="button"
                    className="min-h-6 font-medium text-accent underline"
                    onClick={() => setReversing(week)}
                  >
                    {t('returns.reverse_week')}
                  </button>
                )
              ) : (
                <>
                  <Badge status="cancelled" label={t('history.reversed')} /> {week.reversal_reason}
                </>
              ),
          },
          { title: t('gift.total'), amount: (week) => formatAmount(week.total_minor, currency) },
        ]}
      />
      {reversing && (
        <ReasonDialog
          title={t('returns.reverse_week')}
          text={t('returns.reverse_week_text', { date: formatDay(reversing.sunday) })}
          send={(reason, then) =>
            runMutation(
              { call: reversePaperWeek, params: { id: reversing._id }, body: { reason } },
              then,
            )
          }
          onClose={() => setReversing(undefined)}
        />
      )}
    </Section>
  );
}
