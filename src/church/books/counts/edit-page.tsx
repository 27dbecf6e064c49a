import { CloudCheck, LockKeyhole, Smartphone, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { getCount, type CountKit } from '#common/books/api/counts.ts';
import { totalsOf, type CountSheet } from '#common/books/counts/sheet.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { hasLockPin } from '#src/lib/lock-pin.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { CashStep } from './cash-step.tsx';
import { DraftRefusal } from './count-notices.tsx';
import { countTitle } from './count-summary.tsx';
import { discardDraft, sheetOfDetail, useDrafts, type Draft } from './drafts.ts';
import { EntriesStep } from './entries-step.tsx';
import { canEncryptPin, ChooseLockDialog } from './pin-dialogs.tsx';
import { SignStep, todayAt } from './sign-step.tsx';
import { useCountKit } from './use-count-kit.ts';

const STEPS = ['entries', 'cash', 'sign'] as const;
type Step = (typeof STEPS)[number];

function RunningTotals({
  sheet,
  currency,
}: {
  sheet: CountSheet;
  currency: Currency;
}): ReactElement {
  const { t } = useTranslation();
  const {
    entered_minor: entered,
    counted_minor: counted,
    difference_minor: difference,
  } = totalsOf(sheet);
  const figures = [
    [t('counts.entered_short'), formatAmount(entered, currency), ''],
    [t('counts.counted_short'), formatAmount(counted, currency), ''],
    [
      t('counts.difference'),
      `${difference > 0 ? '+' : ''}${formatAmount(difference, currency)}`,
      difference === 0 ? 'text-accent' : 'text-warn',
    ],
  ];
  return (
    <section
      aria-label={t('counts.totals')}
      className="sticky top-0 z-2 -mx-4 -my-2 bg-page px-4 py-2"
    >
      <dl className="card flex justify-between gap-2 px-4 py-2 tabular-nums">
        {figures.map(([label, figure, tone]) => (
          <div key={label} className="min-w-0 last:text-right">
            <dt className="text-xs text-soft">{label}</dt>
            <dd className={`font-bold lg:text-xl ${tone}`}>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Editor({ draft, kit }: { draft: Draft; kit: CountKit }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const { church, pathTo } = useChurch();
  const [{ step: named }, setAddress] = useUrlState<{ step: string }>({ step: 'entries' });
  const [typing, setTyping] = useState(false);
  const [dialog, setDialog] = useState<'lock' | 'discard'>();
  const step = STEPS.find((each) => each === named) ?? 'entries';
  const following = STEPS[STEPS.indexOf(step) + 1];
  const shared = { draft, kit, currency: church.currency };
  const Kept = draft.wish ? Smartphone : CloudCheck;
  const close = (): void => setDialog(undefined);

  function goTo(next: Step): void {
    setAddress({ step: next });
    window.scrollTo({ top: 0 });
  }

  async function discard(): Promise<void> {
    await navigate(pathTo('/counts'), { replace: true, flushSync: true });
    await discardDraft(draft);
  }

  return (
    <>
      <DraftRefusal draft={draft} />
      {canEncryptPin() && !hasLockPin() && (
        <Rows>
          <Row
            icon={LockKeyhole}
            label={t('counts.lock_ask')}
            detail={t('counts.lock_why')}
            onClick={() => setDialog('lock')}
          />
        </Rows>
      )}
      <nav
        aria-label={t('counts.steps')}
        className="grid grid-cols-3 gap-1 rounded-2xl bg-well p-1 text-sm font-semibold"
      >
        {STEPS.map((each) => (
          <button
            key={each}
            type="button"
            aria-current={each === step ? 'step' : undefined}
            className="min-h-11 rounded-xl px-1 text-soft aria-[current]:bg-card aria-[current]:text-accent aria-[current]:shadow-sm"
            onClick={() => goTo(each)}
          >
            {t(`counts.step.${each}`)}
          </button>
        ))}
      </nav>
      {step !== 'sign' && <RunningTotals sheet={draft.sheet} currency={church.currency} />}
      {/* It stays mounted, so that an entry that is half typed is still there. */}
      <div hidden={step !== 'entries'}>
        <EntriesStep {...shared} onTyping={setTyping} />
      </div>
      {step === 'cash' && <CashStep {...shared} />}
      {step === 'sign' && <SignStep {...shared} typing={typing} />}
      {following && (
        <Button className="lg:self-end" onClick={() => goTo(following)}>
          {t('counts.next', { step: t(`counts.step.${following}`) })}
        </Button>
      )}
      {(draft.key !== undefined || draft.version !== '') && (
        <div className="flex flex-wrap items-center justify-between gap-x-2 text-sm text-soft">
          <p className="flex items-center gap-1.5">
            <Kept className="size-4 shrink-0" />
            {t(draft.wish ? 'counts.kept_here' : 'counts.kept_there')}
          </p>
          <Button look="quiet" icon={Trash2} onClick={() => setDialog('discard')}>
            {t('counts.discard')}
          </Button>
        </div>
      )}
      {dialog === 'lock' && <ChooseLockDialog onClose={close} />}
      {dialog === 'discard' && (
        <Confirm
          title={t('counts.discard')}
          text={t('counts.discard_text')}
          action={t('counts.discard')}
          onConfirm={() => reportWrite(discard())}
          onClose={close}
        />
      )}
    </>
  );
}

/** The phone's copy if it has one, else the server's. A new count is stored with its first change. */
export function EditCountPage(): ReactElement {
  const { t } = useTranslation();
  const { countId = '' } = useParams();
  const { church, pathTo } = useChurch();
  const isNew = useSearchParams()[0].has('new');
  const drafts = useDrafts();
  const kept = drafts?.find((each) => each.countId === countId);
  const [wasKept, setWasKept] = useState(false);
  if (kept && !wasKept) setWasKept(true);
  const kit = useCountKit(church._id);
  const fetched = useStaffQuery(
    drafts && !kept ? { call: getCount, params: { id: countId } } : null,
  );

  const blank = { day: todayAt(church), service: '', cash: [], lines: [], difference_reason: '' };
  const { data: stored } = fetched;
  const begun = stored
    ? {
        countId,
        churchId: stored.church._id,
        sheet: sheetOfDetail(stored),
        version: stored.version,
      }
    : drafts && isNew && { countId, churchId: church._id, sheet: blank, version: '' };
  const draft = kept ?? (begun || undefined);
  const closed = stored && stored.status !== 'draft' && stored.status !== 'submitted';

  if (!kept && (wasKept || closed)) return <Navigate to={pathTo(`/counts/${countId}`)} replace />;
  if (draft && draft.churchId !== church._id)
    return <Navigate to={pathTo(`/counts/${countId}/edit`, { church: draft.churchId })} replace />;
  return (
    <InnerPage
      title={countTitle(t, draft?.sheet.day)}
      up={{ to: pathTo('/counts'), label: t('home.church.menu.counts') }}
    >
      <Loaded query={{ ...kit, staleSince: undefined }}>
        {(data) => (
          <Loaded
            query={{
              ...fetched,
              data: draft,
              failure: draft ? undefined : fetched.failure,
              staleSince: undefined,
            }}
          >
            {(shown) => <Editor key={countId} draft={shown} kit={data} />}
          </Loaded>
        )}
      </Loaded>
    </InnerPage>
  );
}
