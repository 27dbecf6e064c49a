import { Info, Lock, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate, useParams } from 'react-router-dom';
import {
  removeShareRule,
  saveShareRule,
  type RuleBook,
  type ShownRule,
} from '#common/books/api/share-rules.ts';
import {
  CLOSINGS,
  monthOf,
  monthsFrom,
  ruleToEnd,
  shiftMonth,
  type Closing,
} from '#common/books/returns/months.ts';
import { FEE_BASES, type FeeBasis } from '#common/books/returns/shares.ts';
import { nameIn } from '#common/platform/languages.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { ChoiceField, type Choice } from '#src/components/choice-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { useRunAction, useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { monthName } from './return-labels.tsx';
import { useRuleBook } from './rules-page.tsx';
import {
  isBlank,
  readShares,
  SharesField,
  sharesProblem,
  typedShares,
  type TypedShares,
} from './shares-field.tsx';

const MONTHS_OFFERED = 24;

type Values = Record<'from_month' | 'to_month' | 'note', string> &
  Record<`shares:${string}`, TypedShares> & { closing: Closing; fee_basis: FeeBasis };

const DEFAULT_KEY = 'shares:default';

/** A new rule starts as a copy of the latest, in the first month that can still take one. */
function valuesOf(book: RuleBook, rule: ShownRule | undefined, thisMonth: string): Values {
  const model = rule ?? book.data[0];
  const after =
    model &&
    shiftMonth(model.to_month ?? [model.from_month, thisMonth].toSorted().at(-1) ?? thisMonth, 1);
  return {
    from_month: rule?.from_month ?? after ?? thisMonth,
    to_month: rule?.to_month ?? '',
    closing: model?.closing ?? 'month_end',
    fee_basis: model?.fee_basis ?? 'before_fees',
    note: rule?.note ?? '',
    [DEFAULT_KEY]: typedShares(model?.default_shares),
    ...Object.fromEntries(
      book.offering_types.map(({ _id }) => [
        `shares:${_id}`,
        typedShares(model?.type_shares.find((each) => each.offering_type_id === _id)),
      ]),
    ),
  };
}

function RuleForm({
  book,
  rule: live,
}: {
  book: RuleBook;
  rule: ShownRule | undefined;
}): ReactElement {
  const { t } = useTranslation();
  const { church, at, pathTo } = useChurch();
  const navigate = useNavigate();
  const runAction = useRunAction();
  const leave = (): void => void navigate(pathTo('/returns/rules'));
  const saved = useSaved(leave);
  const [rule] = useState(live);
  const [id] = useState(() => rule?._id ?? newId());
  const [removing, setRemoving] = useState(false);
  const { fixed_through: fixed, offering_types: types } = book;
  const thisMonth = monthOf(church.today);
  const isFixed = rule !== undefined && fixed !== null && rule.from_month <= fixed;
  const sharesIn = (values: Values, key: `shares:${string}`): TypedShares =>
    values[key] ?? typedShares(undefined);
  const ownIn = (values: Values): string[] =>
    types.map(({ _id }) => _id).filter((each) => !isBlank(sharesIn(values, `shares:${each}`)));
  const others = book.data
    .filter((each) => each._id !== id)
    .map((each) => ({ ...each, fromMonth: each.from_month, toMonth: each.to_month }));
  const endedBy = (values: Values): ShownRule | undefined =>
    ruleToEnd(others, values.from_month, rule?.from_month);
  const form = useForm(valuesOf(book, rule, thisMonth), {
    check: (values) =>
      Object.fromEntries(
        ['default', ...ownIn(values)].map((each) => [
          `shares:${each}`,
          sharesProblem(t, sharesIn(values, `shares:${each}`)),
        ]),
      ),
    send: (values) =>
      runMutation(
        {
          call: saveShareRule,
          params: { id },
          body: {
            ...at,
            version: rule?.version,
            from_month: values.from_month,
            to_month: values.to_month || null,
            closing: values.closing,
            fee_basis: values.fee_basis,
            note: values.note.trim() || null,
            default_shares: readShares(sharesIn(values, DEFAULT_KEY)),
            type_shares: ownIn(values).map((each) => ({
              ...readShares(sharesIn(values, `shares:${each}`)),
              offering_type_id: each,
            })),
            end_previous: endedBy(values) !== undefined,
          },
        },
        saved,
      ),
  });
  const { values, field } = form;
  const offered = monthsFrom(
    fixed ?? shiftMonth(thisMonth, -MONTHS_OFFERED),
    shiftMonth(thisMonth, MONTHS_OFFERED),
  );
  const choices = (months: string[], chosen: string): Choice<string>[] =>
    choicesOf([...new Set([...months, chosen])].filter(Boolean).toSorted(), monthName);
  const ended = endedBy(values);
  const sharesField = (key: `shares:${string}`, legend: string): ReactElement => (
    <SharesField
      key={key}
      {...field(key)}
      value={sharesIn(values, key)}
      legend={legend}
      fallback={values[DEFAULT_KEY]}
      disabled={isFixed}
    />
  );
  return (
    <div className="flex max-w-3xl flex-col gap-3">
      {isFixed && (
        <Notice tone="neutral" icon={Lock}>
          {t('returns.rule_fixed')}
        </Notice>
      )}
      <Form {...form.frame} action={t('account.save')}>
        <div className="grid gap-3 sm:grid-cols-2">
          <fieldset disabled={isFixed} className="min-w-0">
            <SelectField
              {...field('from_month')}
              label={t('returns.first_month')}
              choices={choices(
                offered.filter((each) => each !== fixed),
                values.from_month,
              )}
            />
          </fieldset>
          <SelectField
            {...field('to_month')}
            label={t('returns.last_month')}
            choices={[
              { value: '', label: t('returns.no_end') },
              ...choices(offered, values.to_month),
            ]}
          />
        </div>
        {ended && (
          <Notice tone="waiting" icon={Info}>
            {t('returns.ends_previous', {
              from: monthName(ended.from_month),
              to: monthName(shiftMonth(values.from_month, -1)),
            })}
          </Notice>
        )}
        <fieldset disabled={isFixed} className="flex min-w-0 flex-col gap-4">
          <ChoiceField
            {...field('closing')}
            legend={t('returns.closing')}
            choices={choicesOf(CLOSINGS, (value) => t(`returns.closings.${value}`))}
          />
          <ChoiceField
            {...field('fee_basis')}
            legend={t('returns.fee_basis')}
            choices={choicesOf(FEE_BASES, (value) => t(`returns.fee_bases.${value}`))}
          />
        </fieldset>
        <p className="text-sm text-soft">{t('returns.shares_text')}</p>
        <div className="grid items-start gap-3 md:grid-cols-2">
          {sharesField(DEFAULT_KEY, t('returns.default_shares'))}
          {types.map(({ _id, names }) =>
            sharesField(`shares:${_id}`, nameIn(names, currentLanguage())),
          )}
        </div>
        <StaffTextField
          {...field('note')}
          label={t('returns.note')}
          hint={t('returns.note_hint')}
          maxLength={200}
        />
      </Form>
      {rule && !isFixed && (
        <Button look="danger" icon={Trash2} onClick={() => setRemoving(true)}>
          {t('returns.remove_rule')}
        </Button>
      )}
      <ButtonLink to={pathTo('/returns/rules')} look="quiet">
        {t('shell.back')}
      </ButtonLink>
      {removing && (
        <Confirm
          title={t('returns.remove_rule')}
          text={t('returns.remove_rule_text')}
          action={t('methods.remove')}
          onConfirm={() =>
            runAction(
              { call: removeShareRule, params: { id }, query: at },
              t('methods.removed'),
              leave,
            )
          }
          onClose={() => setRemoving(false)}
        />
      )}
    </div>
  );
}

export function RulePage(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const { ruleId } = useParams();
  const query = useRuleBook();
  return (
    <ChurchPage
      title={t(ruleId === 'new' ? 'returns.new_rule' : 'returns.edit_rule')}
      needs="manage_returns"
    >
      <Loaded query={query}>
        {(book) => {
          const rule = book.data.find(({ _id }) => _id === ruleId);
          return book.can_edit && (rule ?? ruleId === 'new') ? (
            <RuleForm key={ruleId} book={book} rule={rule} />
          ) : (
            <Navigate to={pathTo('/returns/rules')} replace />
          );
        }}
      </Loaded>
    </ChurchPage>
  );
}
