import { Plus, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { CountKit } from '#common/books/api/counts.ts';
import {
  LINE_KINDS,
  looksLikeSettlement,
  MAX_COUNT_LINES,
  maxLineMinor,
  walletIdOf,
  type CountLine,
  type CountSheet,
} from '#common/books/counts/sheet.ts';
import { nameIn } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { readTypedAmount } from '#src/features/giving/give/read-amounts.ts';
import { MonthPicker } from '#src/features/giving/tithe-card/month-picker.tsx';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import type { Problems } from '#src/lib/use-form.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { formatCount } from '#src/staff/format.ts';
import { PriceField, typedPrice } from '#src/staff/price-field.tsx';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { giverLabel, giverOfMember, giverOfTyped, type GiverFinder } from './find-giver.ts';
import { GiverField } from './giver-field.tsx';
import { MonthsButton } from './months-button.tsx';
import { useTypedEntry } from './typed-entry.ts';

interface LineFormProps {
  kit: CountKit;
  finder: GiverFinder;
  currency: Currency;
  sheet: CountSheet;
  /** The line that is being changed. Without one, lines are added one after another. */
  line?: CountLine;
  /** The count that lines are added to. */
  countId?: string;
  /** Whether something is typed that is not yet an entry. */
  onTyping?: (typing: boolean) => void;
  onSave: (line: CountLine) => Promise<void>;
}

type Field = 'giver' | 'amount' | 'reference' | 'type';

export function LineForm({
  kit,
  finder,
  currency,
  sheet,
  line,
  countId,
  onTyping,
  onSave,
}: LineFormProps): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const giverInput = useRef<HTMLInputElement>(null);
  const amountInput = useRef<HTMLInputElement>(null);
  const like = line ?? sheet.lines.at(-1);
  const [typed, change] = useTypedEntry(countId, {
    kind: like?.kind ?? 'envelope',
    typeId: like?.offering_type_id ?? kit.types[0]?._id ?? '',
    giver: line?.name ?? line?.member_number ?? '',
    amount: typedPrice(line?.amount_minor, currency),
    reference: line?.reference ?? '',
    months: line?.tithe_months,
    picked: line && {
      person_id: line.person_id,
      name: line.name,
      member_number: line.member_number,
    },
  });
  const { kind, typeId, picked } = typed;
  const typing = typed.amount.trim() !== '';
  useEffect(() => onTyping?.(typing), [onTyping, typing]);
  const [problems, setProblems] = useState<Problems<Record<Field, string>>>({});
  const [choosingMonths, setChoosingMonths] = useState(false);
  const [added, setAdded] = useState('');

  const amount = readTypedAmount(t, typed.amount, currency);
  const giver = kind === 'loose' ? {} : (picked ?? giverOfTyped(finder, typed.giver));
  const hasReference = kind === 'cheque' || kind === 'wallet';
  const { months = [] } = typed;
  const hasMonths =
    kind !== 'loose' &&
    ((months.length > 0 && typeId === line?.offering_type_id) ||
      kit.types.some(({ _id, is_tithe }) => _id === typeId && is_tithe));
  const next: CountLine = {
    kind,
    offering_type_id: typeId,
    amount_minor: typeof amount === 'number' ? amount : 0,
    ...giver,
    reference: (hasReference && typed.reference.replace(/\s+/gu, ' ').trim()) || undefined,
    tithe_months: hasMonths && months.length > 0 ? months : undefined,
  };

  function type(changes: Partial<typeof typed>): void {
    change(changes);
    setProblems({});
  }

  function walletProblem(): string | false {
    const id = walletIdOf(next);
    if (id === '') return t('counts.wallet_id_needed');
    const others = sheet.lines
      .filter((each) => each !== line && each.kind === 'wallet')
      .map(walletIdOf);
    const isOwn = line?.kind === 'wallet' && walletIdOf(line) === id;
    return (
      !isOwn && (others.includes(id) || kit.wallet_ids.includes(id)) && t('errors.wallet_id_used')
    );
  }

  function amountProblem(): string | false {
    if (typeof amount !== 'number') return amount.text;
    if (amount === 0) return t('give.problem.empty');
    if (amount > maxLineMinor(currency))
      return t('give.problem.too_large', { amount: formatMoney(maxLineMinor(currency), currency) });
    return (
      !line &&
      sheet.lines.length >= MAX_COUNT_LINES &&
      t('counts.full', { most: formatCount(MAX_COUNT_LINES) })
    );
  }

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const found = {
      giver: kind === 'envelope' && giverLabel(giver) === '' && t('counts.giver_needed'),
      amount: amountProblem(),
      reference: kind === 'wallet' && walletProblem(),
      type: typeId === '' && t('counts.type_gone'),
    };
    if (Object.values(found).some(Boolean))
      return focusFirstProblem(event.currentTarget, () => setProblems(found));
    const said = [
      giverLabel(giver) || t(`counts.kind.${kind}`),
      formatMoney(next.amount_minor, currency),
    ].join(', ');
    reportWrite(onSave(next).then(() => setAdded(t('counts.added', { entry: said }))));
    type({ giver: '', amount: '', reference: '', months: undefined, picked: undefined });
    setChoosingMonths(false);
    (giverInput.current ?? amountInput.current)?.focus();
  }

  const types = kit.types.map(({ _id, names }) => ({
    value: _id,
    label: nameIn(names, currentLanguage()),
  }));
  if (!types.some(({ value }) => value === typeId))
    types.push({ value: typeId, label: t('counts.type_gone') });

  return (
    <form noValidate onSubmit={submit} className="flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-2">
        <SelectField
          label={t('counts.given_as')}
          choices={choicesOf(LINE_KINDS, (value) => t(`counts.kind.${value}`))}
          value={kind}
          onChange={(chosen) => type({ kind: chosen })}
        />
        <SelectField
          label={t('counts.type')}
          choices={types}
          value={typeId}
          problem={problems.type || undefined}
          onChange={(chosen) => type({ typeId: chosen })}
        />
      </div>
      {kind !== 'loose' && (
        <GiverField
          ref={giverInput}
          label={t(kind === 'envelope' ? 'counts.giver' : 'counts.giver_if_known')}
          finder={finder}
          value={typed.giver}
          giver={giver}
          problem={problems.giver || undefined}
          onChange={(text) => type({ giver: text, picked: undefined })}
          onPick={(member) => {
            type({ giver: member.name, picked: giverOfMember(member) });
            amountInput.current?.focus();
          }}
          onDone={() => amountInput.current?.focus()}
        />
      )}
      <div className={`grid items-start gap-2 ${hasMonths ? 'grid-cols-2' : ''}`}>
        <PriceField
          ref={amountInput}
          label={t('counts.amount')}
          currency={currency}
          enterKeyHint="enter"
          className="text-lg! font-semibold tabular-nums"
          value={typed.amount}
          problem={problems.amount || undefined}
          onChange={(text) => type({ amount: text })}
        />
        {hasMonths && (
          <MonthsButton
            months={months}
            day={sheet.day}
            expanded={choosingMonths}
            onClick={() => setChoosingMonths(!choosingMonths)}
          />
        )}
      </div>
      {hasMonths && choosingMonths && (
        <MonthPicker
          day={sheet.day}
          months={months}
          onChange={(chosen) => type({ months: chosen })}
        />
      )}
      {hasReference && (
        <StaffTextField
          label={t(kind === 'wallet' ? 'counts.wallet_id' : 'counts.cheque_number')}
          maxLength={60}
          value={typed.reference}
          problem={problems.reference || undefined}
          onChange={(reference) => type({ reference })}
        />
      )}
      {looksLikeSettlement(next, sheet.day, kit.payouts) && (
        <div role="alert">
          <Notice tone="waiting" icon={TriangleAlert}>
            {t('counts.like_settlement_text')}
          </Notice>
        </div>
      )}
      <Button type="submit" look="main" icon={line ? undefined : Plus} className="min-h-12!">
        {t(line ? 'counts.save_entry' : 'counts.add')}
      </Button>
      <output className="sr-only">{added}</output>
    </form>
  );
}
