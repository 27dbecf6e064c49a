import { Download, History } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  exportShareBalances,
  setArrears,
  type BalanceRow,
  type ShareBalances,
} from '#common/books/api/remittances.ts';
import { BALANCE_FIGURES, type BalanceFigures } from '#common/books/returns/figures.ts';
import { RECEIVER_LEVELS } from '#common/books/returns/shares.ts';
import { levelBelow } from '#common/churches/church-levels.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { ExportDialog } from '#src/components/export-dialog.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { sendMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { DataTable, RowLink, type Column } from '#src/staff/data-table.tsx';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { PriceField, priceMinorOf, priceProblem, typedPrice } from '#src/staff/price-field.tsx';
import { BalanceStats, useBalances } from './balance-stats.tsx';
import { RemitButton } from './remit-button.tsx';
import { Actions, Section } from './returns-frame.tsx';

type Row = BalanceFigures & Partial<BalanceRow>;

function ArrearsDialog({
  rows,
  onClose,
}: {
  rows: BalanceRow[];
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const { currency } = church;
  const saved = useSaved(onClose);
  const form = useForm<Record<string, string>>(
    Object.fromEntries(
      rows.map((row) => [row.church._id, typedPrice(row.opening_minor, currency)]),
    ),
    {
      check: (values) =>
        Object.fromEntries(
          Object.entries(values).map(([id, typed]) => [id, priceProblem(t, typed, currency)]),
        ),
      async send(values) {
        for (const { church: receiver, opening_minor: before } of rows) {
          const body = {
            ...at,
            receiver_id: receiver._id,
            amount_minor: priceMinorOf(t, values[receiver._id] ?? '', currency),
          };
          if (body.amount_minor === before) continue;
          const result = await sendMutation({ call: setArrears, body });
          if ('error' in result) return result.error;
        }
        saved();
        return undefined;
      },
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('returns.balance.opening')}
      text={t('returns.arrears_text', { church: church.name })}
      onClose={onClose}
    >
      {rows.map(({ church: { _id, name } }) => (
        <PriceField key={_id} {...form.field(_id)} label={name} currency={currency} />
      ))}
    </FormDialog>
  );
}

function BalanceTable({
  block: { currency, rows, total },
  owedTo,
}: {
  block: ShareBalances['currencies'][number];
  owedTo: string;
}): ReactElement {
  const { t } = useTranslation();
  const { church: own, pathTo } = useChurch();
  const below = levelBelow(own.level);
  const title = t(below ? 'returns.by_church' : 'returns.by_receiver');
  return (
    <Section title={title} currency={currency}>
      <DataTable<Row>
        label={title}
        rows={rows}
        total={total}
        columns={[
          {
            title: below ? t(`staff.level.${below}`) : t('returns.owed_to'),
            card: 'title',
            cell: ({ church }) =>
              below && church?.can_open ? (
                <RowLink
                  to={pathTo('/returns/balances', {
                    church: church._id,
                    ...(owedTo && { owed_to: owedTo }),
                  })}
                >
                  {church.name}
                </RowLink>
              ) : (
                (church?.name ?? t('gift.total'))
              ),
          },
          ...BALANCE_FIGURES.filter((name) => name !== 'opening' || total.opening_minor !== 0).map(
            (name): Column<Row> => ({
              title: t(`returns.balance.${name}`),
              figure: true,
              cell: (row) => (
                <span className={name === 'outstanding' ? 'font-bold' : ''}>
                  {formatAmount(row[`${name}_minor`], currency)}
                </span>
              ),
            }),
          ),
        ]}
      />
    </Section>
  );
}

export function BalancesPage(): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const isAssembly = church.level === 'assembly';
  const [{ owed_to: chosen }, change] = useUrlState({ owed_to: '' });
  const owedTo = isAssembly ? undefined : RECEIVER_LEVELS.find((level) => level === chosen);
  const query = useBalances(owedTo);
  const [dialog, setDialog] = useState<'arrears' | 'export'>();
  const close = (): void => setDialog(undefined);
  const rows = query.data?.currencies[0]?.rows ?? [];
  const settable = rows.filter((row) => row.can_set_arrears);
  return (
    <>
      <Actions>
        {!isAssembly && (
          <div className="w-52">
            <SelectField
              label={t('returns.owed_to')}
              choices={[
                { value: '', label: t('returns.all_levels') },
                ...choicesOf(RECEIVER_LEVELS, (value) => t(`staff.level.${value}`)),
              ]}
              value={owedTo ?? ''}
              onChange={(owed_to) => change({ owed_to })}
            />
          </div>
        )}
        <RemitButton />
        {settable.length > 0 && (
          <Button icon={History} onClick={() => setDialog('arrears')}>
            {t('returns.balance.opening')}
          </Button>
        )}
        <Button icon={Download} onClick={() => setDialog('export')}>
          {t('history.export')}
        </Button>
      </Actions>
      <Loaded query={query}>
        {({ currencies }) =>
          currencies.map((block) => (
            <Fragment key={block.currency}>
              <BalanceStats block={block} />
              <BalanceTable block={block} owedTo={owedTo ?? ''} />
            </Fragment>
          ))
        }
      </Loaded>
      <p className="max-w-3xl text-sm text-soft">{t('returns.balances_text')}</p>
      {dialog === 'arrears' && <ArrearsDialog rows={settable} onClose={close} />}
      {dialog === 'export' && (
        <ExportDialog
          onClose={close}
          onExport={({ start }, options) =>
            start({ call: exportShareBalances, query: { ...at, owed_to: owedTo, ...options } })
          }
        />
      )}
    </>
  );
}
