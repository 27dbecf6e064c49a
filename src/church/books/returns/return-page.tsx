import { Banknote, Clock, Download, Info, Lock, NotebookPen, PenLine, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams, useSearchParams } from 'react-router-dom';
import {
  downloadReturn,
  getReturn,
  sendReturnBack,
  type MonthlyReturn,
} from '#common/books/api/returns.ts';
import { formatDateSpan, MONTH } from '#common/books/returns/months.ts';
import { formatDay } from '#common/platform/days.ts';
import { startOfPeriod } from '#common/platform/periods.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { ReasonDialog } from '#src/staff/reason-dialog.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { PaperDialog } from './paper-weeks.tsx';
import { monthName, StatusBadges } from './return-labels.tsx';
import { ReturnTables } from './return-tables.tsx';
import { Actions } from './returns-frame.tsx';
import { DoubleCountedWeeks, SignDialog } from './sign-dialog.tsx';

function ReturnNotices({ found }: { found: MonthlyReturn }): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const {
    status,
    signed,
    sent_back: sentBack,
    waits_for: earlier,
    unconfirmed_counts: waiting,
  } = found;
  return (
    <>
      {signed && (
        <Notice tone="good" icon={Lock}>
          {t('returns.signed_text', { name: signed.by, date: formatTime(signed.at) })}
        </Notice>
      )}
      {sentBack && (
        <Notice tone={signed ? 'neutral' : 'bad'} icon={Undo2}>
          {t('returns.sent_back_text', {
            name: sentBack.by,
            date: formatTime(sentBack.at),
            reason: sentBack.reason,
          })}
        </Notice>
      )}
      {status === 'open' && (
        <Notice tone="neutral" icon={Clock}>
          {t('returns.open_text', { date: formatDay(found.to) })}
        </Notice>
      )}
      {earlier !== null && status !== 'open' && (
        <Notice tone="waiting" icon={Clock}>
          <Link to={pathTo(`/returns/${earlier}`)} className="underline">
            {t('returns.waits_for', { month: monthName(earlier) })}
          </Link>
        </Notice>
      )}
      {waiting > 0 && (
        <Notice tone="waiting" icon={Banknote}>
          {t('returns.unconfirmed_counts', { total: waiting })}
        </Notice>
      )}
      {found.doubled_reason === null ? (
        <DoubleCountedWeeks weeks={found.doubled_weeks} />
      ) : (
        <Notice tone="neutral" icon={NotebookPen}>
          <strong className="block">{t('returns.doubled_reason')}</strong>
          {found.doubled_reason}
        </Notice>
      )}
      {found.partial && (
        <Notice tone="neutral" icon={Info}>
          {t('returns.partial')}
        </Notice>
      )}
    </>
  );
}

function ReturnActions({ found }: { found: MonthlyReturn }): ReactElement {
  const { t } = useTranslation();
  const { church: scope, pathTo } = useChurch();
  const downloader = useDownload();
  const [dialog, setDialog] = useState<'sign' | 'send_back' | 'paper'>();
  const close = (): void => setDialog(undefined);
  const { may, month, church, currency } = found;
  const at = { church_id: church._id };
  return (
    <>
      <Actions>
        {may.sign && (
          <Button
            look="main"
            icon={PenLine}
            className="min-h-12! text-base!"
            onClick={() => setDialog('sign')}
          >
            {t('returns.sign')}
          </Button>
        )}
        <Button
          icon={Download}
          onClick={() =>
            downloader.start({
              call: downloadReturn,
              params: { month },
              query: { ...at, language: currentLanguage() },
            })
          }
        >
          {t('gift.pdf')}
        </Button>
        {found.signed && scope._id === church._id && (
          <ButtonLink to={pathTo('/returns/balances')}>{t('returns.see_balances')}</ButtonLink>
        )}
        {may.enter_paper && !found.signed && (
          <Button icon={NotebookPen} onClick={() => setDialog('paper')}>
            {t('returns.enter_paper')}
          </Button>
        )}
        {may.send_back && (
          <Button look="danger" icon={Undo2} onClick={() => setDialog('send_back')}>
            {t('returns.send_back')}
          </Button>
        )}
      </Actions>
      <DownloadProgress of={downloader} />
      {dialog === 'sign' && <SignDialog found={found} onClose={close} />}
      {dialog === 'paper' && (
        <PaperDialog
          assemblies={[{ ...church, currency }]}
          sunday={nextSunday(found, scope.today)}
          onClose={close}
        />
      )}
      {dialog === 'send_back' && (
        <ReasonDialog
          title={t('returns.send_back')}
          text={t('returns.send_back_text', { church: church.name })}
          send={(reason, then) =>
            runMutation({ call: sendReturnBack, params: { month }, body: { ...at, reason } }, then)
          }
          onClose={close}
        />
      )}
    </>
  );
}

/** The month's first Sunday that has come and has neither totals nor a count yet. */
function nextSunday({ weeks }: MonthlyReturn, today: string): string | undefined {
  return weeks.find(
    (week) =>
      week.from === startOfPeriod('week', week.from) &&
      week.from <= today &&
      week.paper_minor === 0 &&
      week.cash_minor === 0,
  )?.from;
}

export function ReturnPage(): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const { month = '' } = useParams();
  // An assembly that has moved away cannot be opened as a church, so it is named beside the viewer's own.
  const church_id = useSearchParams()[0].get('assembly') ?? church._id;
  const isMonth = MONTH.test(month);
  const query = useStaffQuery(
    isMonth
      ? { call: getReturn, params: { month }, query: { church_id, language: currentLanguage() } }
      : null,
  );
  if (!isMonth) return <RefusalPage kind="not_found" />;
  return (
    <ChurchPage title={`${t('returns.return')}: ${monthName(month)}`} needs="view_returns">
      <Loaded query={query}>
        {(found) => (
          <>
            <p className="-mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-soft">
              {church_id !== church._id && <span>{found.church.name}</span>}
              {formatDateSpan(found)}
              <StatusBadges status={found.status} onPaper={found.total.paper_minor !== 0} />
              <Link
                to={pathTo('/returns')}
                className="flex min-h-6 items-center font-medium text-accent underline"
              >
                {t('returns.all_months')}
              </Link>
            </p>
            <ReturnNotices found={found} />
            <ReturnActions found={found} />
            <ReturnTables found={found} />
          </>
        )}
      </Loaded>
    </ChurchPage>
  );
}
