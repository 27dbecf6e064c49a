import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { TitheCard, TithePart } from '#common/giving/api/tithe-card.ts';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { describeGiven } from '../history/describe-given.ts';
import { MonthPicker } from './month-picker.tsx';

/** How a tithe's months are changed, by whoever is looking. */
export interface MonthEditor {
  mayChange: (giftId: string) => boolean;
  save: (giftId: string, months: string[], onSaved: () => void) => Promise<Failure | undefined>;
}

interface MonthDialogProps {
  card: TitheCard;
  month: TitheCard['months'][number];
  editor: MonthEditor;
  onClose: () => void;
}

function ChangeDialog({
  card,
  part,
  editor,
  onBack,
  onClose,
}: Omit<MonthDialogProps, 'month'> & { part: TithePart; onBack: () => void }): ReactElement {
  const { t } = useTranslation();
  const { field, frame } = useForm(
    { months: part.months },
    { send: ({ months }) => editor.save(part.gift_id, months, onClose) },
  );
  const { value, onChange } = field('months');
  return (
    <Dialog title={t('tithe.change_months')} dismiss="back" onClose={onBack}>
      <p className="text-soft">
        {t('tithe.change_text', {
          amount: formatMoney(part.tithe_minor, card.currency),
          date: formatDay(part.gift_day),
        })}
      </p>
      <Form {...frame} action={t('account.save')}>
        <MonthPicker day={part.gift_day} months={value} onChange={onChange} />
      </Form>
    </Dialog>
  );
}

/** The gifts that make up one month of a card. */
export function MonthDialog({ month, ...shared }: MonthDialogProps): ReactElement {
  const { t, i18n } = useTranslation();
  const { card, editor, onClose } = shared;
  const [changing, setChanging] = useState<TithePart>();
  if (changing)
    return <ChangeDialog {...shared} part={changing} onBack={() => setChanging(undefined)} />;
  return (
    <Dialog
      title={formatMonth(month.month, i18n.language, 'long')}
      dismiss="close"
      onClose={onClose}
    >
      <ul className="divide-y divide-line">
        {month.parts.map((part) => (
          <li key={part.gift_id} className="flex flex-col gap-0.5 py-2.5">
            <p className="flex justify-between gap-3 font-medium tabular-nums">
              {formatDay(part.gift_day)}{' '}
              <strong className="shrink-0">{formatMoney(part.amount_minor, card.currency)}</strong>
            </p>
            <p className="text-sm text-soft">
              {describeGiven(t, { kind: part.method })} · {part.church.name}
            </p>
            {part.months.length > 1 && (
              <p className="text-sm text-soft">
                {t('tithe.part_of', {
                  amount: formatMoney(part.tithe_minor, card.currency),
                  months: formatTitheMonths(part.months, i18n.language),
                })}
              </p>
            )}
            {editor.mayChange(part.gift_id) && (
              <Button
                look="quiet"
                className="-my-2 -ml-4 self-start text-sm"
                onClick={() => setChanging(part)}
              >
                {t('tithe.change_months')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {month.parts.some((part) => !editor.mayChange(part.gift_id)) && (
        <p className="text-sm text-soft">{t('tithe.office_changes')}</p>
      )}
    </Dialog>
  );
}
