import type { TFunction } from 'i18next';
import { KeyRound } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { totalsOf, OLDEST_COUNT_DAYS, type CountSheet } from '#common/books/counts/sheet.ts';
import type { ChurchProfile } from '#common/churches/api/church-profile.ts';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import { dayIn, daysBetween } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { isDay } from '#src/components/day-range-fields.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { useSession } from '#src/lib/use-session.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { OutboxCount } from '#src/offline/database.ts';
import { SettlementWarning } from './count-notices.tsx';
import { CountSummary, differenceText } from './count-summary.tsx';
import { changeSheet, signDraft } from './drafts.ts';
import type { StepProps } from './entries-step.tsx';
import { withWarnings } from './line-list.tsx';
import {
  canEncryptPin,
  reasonsNeededFor,
  encryptSecondSignature,
  SecondPinDialog,
} from './pin-dialogs.tsx';

type TypedFields = Pick<CountSheet, 'day' | 'service' | 'difference_reason'>;

/** The church's day by this device, but never one before the server last said it was: a dead battery can reset a clock. */
export function todayAt(church: ChurchProfile): string {
  const byDevice = dayIn(new Date(), church.time_zone);
  return byDevice > church.today ? byDevice : church.today;
}

export function dayProblem(t: TFunction, church: ChurchProfile, day: string): string | false {
  if (!isDay(day)) return t('counts.day_needed');
  const age = daysBetween(day, todayAt(church));
  if (age < 0) return t('errors.day_in_future');
  return daysBetween(day, church.today) > OLDEST_COUNT_DAYS && t('errors.day_too_old');
}

/** `typing` says that an entry was begun and not added. */
export function SignStep({
  draft,
  kit,
  currency,
  typing,
}: StepProps & { typing: boolean }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const { church, pathTo } = useChurch();
  const { user } = useSession();
  const { day, service, difference_reason } = draft.sheet;
  const [fields, setFields] = useState<TypedFields>({ day, service, difference_reason });
  const [tried, setTried] = useState(false);
  const [askingPin, setAskingPin] = useState(false);
  const form = useRef<HTMLFormElement>(null);

  const sheet = { ...draft.sheet, ...fields };
  const { difference_minor: difference } = totalsOf(sheet);
  const problems = {
    day: dayProblem(t, church, fields.day),
    reason:
      difference !== 0 &&
      fields.difference_reason.trim() === '' &&
      t('errors.difference_unexplained'),
    lines: typing ? t('counts.not_added') : sheet.lines.length === 0 && t('errors.count_empty'),
  };
  const finished = {
    ...draft,
    sheet: { ...sheet, difference_reason: difference === 0 ? '' : sheet.difference_reason },
  };

  function change(changes: Partial<TypedFields>): void {
    setFields({ ...fields, ...changes });
    if (changes.day === undefined || !dayProblem(t, church, changes.day))
      reportWrite(changeSheet(draft, () => changes));
  }

  function ifReady(then: () => void): void {
    if (!Object.values(problems).some(Boolean)) then();
    else if (form.current) focusFirstProblem(form.current, () => setTried(true));
  }

  async function sign(second?: OutboxCount['second']): Promise<undefined> {
    await signDraft(finished, second);
    await navigate(pathTo(`/counts/${draft.countId}`), { replace: true });
    return undefined;
  }

  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <CountSummary sheet={sheet} types={kit.types} currency={currency} />
      <form
        ref={form}
        noValidate
        className="card flex flex-col gap-3 p-4"
        onSubmit={(event) => event.preventDefault()}
      >
        <TextField
          type="date"
          label={t('counts.day')}
          max={todayAt(church)}
          value={fields.day}
          problem={problems.day || undefined}
          onChange={(typed) => change({ day: typed })}
        />
        <TextField
          label={t('counts.service')}
          hint={t('counts.service_hint')}
          maxLength={80}
          value={fields.service}
          onChange={(typed) => change({ service: typed.replace(/\t/gu, ' ') })}
        />
        {difference !== 0 && (
          <TextArea
            label={t('counts.difference_reason')}
            rows={2}
            maxLength={MAX_REASON_LENGTH}
            hint={differenceText(t, difference, currency)}
            value={fields.difference_reason}
            problem={(tried && problems.reason) || undefined}
            onChange={(typed) => change({ difference_reason: typed })}
          />
        )}
        <SettlementWarning lines={withWarnings(sheet, kit.payouts)} />
        <FieldProblem text={(tried && problems.lines) || undefined} />
        <p className="text-sm text-soft">{t('counts.sign_text', { name: user.name })}</p>
        <Button look="main" onClick={() => ifReady(() => reportWrite(sign()))}>
          {t('counts.sign')}
        </Button>
        {canEncryptPin() && (
          <Button icon={KeyRound} onClick={() => ifReady(() => setAskingPin(true))}>
            {t('counts.sign_with_second')}
          </Button>
        )}
      </form>
      {askingPin && (
        <SecondPinDialog
          kit={kit}
          firstId={user._id}
          amount={formatMoney(totalsOf(sheet).giving_minor, currency)}
          reasonsNeeded={reasonsNeededFor(sheet, kit)}
          onPin={async (second, reasons) =>
            sign(await encryptSecondSignature(kit, finished, second, reasons))
          }
          onClose={() => setAskingPin(false)}
        />
      )}
    </div>
  );
}
