import { BellRing, Clock, Download, NotebookPen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { CallOutput } from '#common/api/call.ts';
import type { Branch } from '#common/api/return-fields.ts';
import {
  exportConsolidatedReturn,
  getReturnsOverview,
  remindOfReturns,
  type Overview,
  type OverviewRow,
  type Standing,
} from '#common/api/returns.ts';
import { levelBelow } from '#common/church-levels.ts';
import { addDays, dayIn, formatDay } from '#common/days.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { startOfPeriod } from '#common/periods.ts';
import { sharedFigures, type ReturnStatus } from '#common/returns/figures.ts';
import { formatStretch } from '#common/returns/months.ts';
import type { ReceiverLevel } from '#common/returns/shares.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useAddressState } from '#src/lib/use-address-state.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { useForm } from '#src/lib/use-form.ts';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format-count.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { useKept, useRefresh } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';
import { useBalances } from './balance-stats.tsx';
import { PaperDialog } from './paper-weeks.tsx';
import { TypeTable } from './return-tables.tsx';
import { figureColumns, monthName, StatusBadges } from './return-words.tsx';
import { Actions, InventedNote, NoRules, ReturnsFrame, Section } from './returns-frame.tsx';

type Block = Overview['currencies'][number];
type Period = NonNullable<Overview['period']>;
type Row = Standing & Partial<OverviewRow>;

function statusOf(
  { signed_count: signed, sent_back_count: sentBack }: Standing,
  ended: boolean,
): ReturnStatus {
  if (signed > 0) return 'signed';
  return sentBack > 0 ? 'sent_back' : ended ? 'due' : 'open';
}

function Reported({ row, ended }: { row: Row; ended: boolean }): ReactElement {
  const { t } = useTranslation();
  const { church, signed_count: signed, expected_count: expected, reminded_at: remindedAt } = row;
  return (
    <>
      {church?.level === 'assembly' ? (
        <StatusBadges status={statusOf(row, ended)} onPaper={row.paper_count > 0} />
      ) : (
        <Badge
          status={signed === expected ? 'confirmed' : ended ? 'pending' : 'draft'}
          label={t('returns.reported_of', {
            signed: formatCount(signed),
            expected: formatCount(expected),
          })}
        />
      )}
      {remindedAt && (
        <span className="ml-2 text-xs text-soft">
          {t('returns.reminded_on', {
            date: formatDay(dayIn(new Date(remindedAt), deviceTimeZone())),
          })}
        </span>
      )}
    </>
  );
}

function MonthBlock({
  block: { currency, total, rows, types },
  period,
}: {
  block: Block;
  period: Period;
}): ReactElement {
  const { t } = useTranslation();
  const { church: own, pathTo } = useChurch();
  const { month, ended } = period;
  const level = own.level as ReceiverLevel;
  const owed = useBalances(level).data?.currencies.find(
    (each) => each.currency === currency,
  )?.total;
  const money = (minor: number): string => formatMoney(minor, currency);
  const linkTo = ({ _id, level: at, can_open: canOpen }: Branch): string | false => {
    if (at === 'assembly')
      return pathTo(`/returns/${month}`, canOpen ? { church: _id } : { assembly: _id });
    return canOpen && pathTo('/returns', { church: _id, month });
  };
  return (
    <>
      {owed && owed.pending_minor > 0 && (
        <Notice tone="waiting" icon={Clock}>
          <Link
            to={pathTo('/returns/remittances', { status: 'pending', receiver_id: own._id })}
            className="underline"
          >
            {t('returns.to_confirm', { amount: money(owed.pending_minor) })}
          </Link>
        </Notice>
      )}
      <Stats>
        <Stat
          label={t('returns.reported')}
          figure={t('returns.reported_of', {
            signed: formatCount(total.signed_count),
            expected: formatCount(total.expected_count),
          })}
        />
        <Stat label={t('returns.figure.giving')} figure={money(total.giving_minor)} />
        <Stat label={t(`returns.due_to.${level}`)} figure={money(total[`${level}_minor`])} />
        {owed && (
          <Stat
            label={t('returns.outstanding_all')}
            figure={money(owed.outstanding_minor)}
            to={pathTo('/returns/balances', { owed_to: level })}
          >
            {t('returns.paid_of', { paid: money(owed.paid_minor), due: money(owed.due_minor) })}
          </Stat>
        )}
      </Stats>
      <Section title={t('returns.by_church')} currency={currency}>
        <DataTable<Row>
          label={t('returns.by_church')}
          rows={rows}
          total={total}
          columns={[
            {
              title: t(`staff.level.${levelBelow(own.level) ?? 'assembly'}`),
              card: 'title',
              cell({ church }) {
                const to = church && linkTo(church);
                return to ? (
                  <RowLink to={to}>{church.name}</RowLink>
                ) : (
                  (church?.name ?? t('gift.total'))
                );
              },
            },
            {
              title: t('returns.reported'),
              card: 'under',
              cell: (row) => row.church && <Reported row={row} ended={ended} />,
            },
            ...figureColumns(t, sharedFigures(rows), currency).map((column) => ({
              ...column,
              cell: (row: Row) => row.signed_count > 0 && column.cell(row),
            })),
          ]}
        />
      </Section>
      <TypeTable types={types} total={total} currency={currency} />
    </>
  );
}

function RemindDialog({ month, onClose }: { month: string; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const refresh = useRefresh();
  const [result, setResult] = useState<CallOutput<typeof remindOfReturns>>();
  const form = useForm(
    {},
    {
      send: () =>
        attempt<typeof remindOfReturns>(
          { method: 'POST', path: 'church/returns/:month/remind', params: { month }, body: at },
          setResult,
        ).finally(refresh),
    },
  );
  const title = t('returns.remind');
  if (!result)
    return (
      <FormDialog
        {...form.frame}
        title={title}
        text={t('returns.remind_text', { month: monthName(month) })}
        action={title}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={title} onClose={onClose}>
      <div role="status">
        <Facts
          rows={[
            [t('returns.reminded'), formatCount(result.reminded_count)],
            [
              t('returns.reminded_lately'),
              result.recent_count > 0 && formatCount(result.recent_count),
            ],
            [
              t('returns.unstaffed'),
              result.unstaffed_count > 0 && formatCount(result.unstaffed_count),
            ],
          ]}
        />
      </div>
      <Button onClick={onClose}>{t('shell.close')}</Button>
    </Dialog>
  );
}

function OverviewActions({
  overview,
  period,
  onMonth,
}: {
  overview: Overview;
  period: Period;
  onMonth: (month: string) => void;
}): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const downloader = useDownload();
  const [dialog, setDialog] = useState<'remind' | 'paper' | 'export'>();
  const close = (): void => setDialog(undefined);
  const { month, ended } = period;
  const manages = church.permissions.manage_returns;
  const missing = overview.currencies.some(
    ({ total }) => total.signed_count < total.expected_count,
  );
  // Balances list every assembly, even one that has yet to owe its first return.
  const assemblies = (useBalances(church.level as ReceiverLevel).data?.currencies ?? []).flatMap(
    ({ currency, rows }) =>
      rows.flatMap((row) =>
        row.church.can_open && row.church.level === 'assembly' ? { ...row.church, currency } : [],
      ),
  );
  return (
    <Actions>
      <div className="w-52 max-sm:w-full">
        <SelectField
          label={t('returns.month')}
          choices={overview.months.map((value) => ({ value, label: monthName(value) }))}
          value={month}
          onChange={onMonth}
        />
      </div>
      {manages && ended && missing && (
        <Button icon={BellRing} onClick={() => setDialog('remind')}>
          {t('returns.remind')}
        </Button>
      )}
      {manages && assemblies.length > 0 && (
        <Button icon={NotebookPen} onClick={() => setDialog('paper')}>
          {t('returns.enter_paper')}
        </Button>
      )}
      <Button icon={Download} onClick={() => setDialog('export')}>
        {t('returns.consolidated')}
      </Button>
      {dialog === 'remind' && <RemindDialog month={month} onClose={close} />}
      {dialog === 'paper' && (
        <PaperDialog
          assemblies={assemblies}
          sunday={startOfPeriod('week', addDays(period.from, 6))}
          onClose={close}
        />
      )}
      {dialog === 'export' && (
        <Dialog title={t('returns.consolidated')} onClose={close}>
          <p className="text-soft">{t('returns.consolidated_text', { month: monthName(month) })}</p>
          <div className="grid grid-cols-3 gap-2">
            {(['pdf', 'xlsx', 'csv'] as const).map((format) => (
              <Button
                key={format}
                onClick={() =>
                  downloader.start<typeof exportConsolidatedReturn>({
                    method: 'GET',
                    path: 'church/returns/overview/export',
                    query: { ...at, month, format, language: currentLanguage() },
                  })
                }
              >
                {t(format === 'pdf' ? 'gift.pdf' : `history.format.${format}`)}
              </Button>
            ))}
          </div>
          <DownloadProgress of={downloader} />
          <Button look="quiet" onClick={close}>
            {t('shell.close')}
          </Button>
        </Dialog>
      )}
    </Actions>
  );
}

function MonthOverview(): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const [{ month }, change] = useAddressState({ month: '' });
  const query = useKept<typeof getReturnsOverview>({
    method: 'GET',
    path: 'church/returns/overview',
    query: { ...at, month: month || undefined, language: currentLanguage() },
  });
  return (
    <Loaded query={query}>
      {(overview) => {
        const { period, currencies } = overview;
        if (!period) return <NoRules />;
        return (
          <>
            <OverviewActions
              overview={overview}
              period={period}
              onMonth={(chosen) => change({ month: chosen })}
            />
            {currencies.map((block) => (
              <MonthBlock key={block.currency} block={block} period={period} />
            ))}
            <p className="text-sm text-soft">{`${formatStretch(period)}. ${t('returns.signed_only')}`}</p>
            <InventedNote />
          </>
        );
      }}
    </Loaded>
  );
}

/** One month, for the churches under a district, an area or headquarters. */
export function OverviewPage(): ReactElement {
  return (
    <ReturnsFrame>
      <MonthOverview />
    </ReturnsFrame>
  );
}
