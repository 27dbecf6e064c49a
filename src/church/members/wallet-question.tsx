import type { TFunction } from 'i18next';
import { CircleCheck } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { RollMember } from '#common/members/api/roll.ts';
import type { WalletQuestion } from '#common/members/api/wallets.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { joinDetails } from '#src/staff/format.ts';
import type { Answer, GivenAnswer, WalletAnswers } from './use-wallet-answers.ts';
import { WhoseGiftDialog } from './whose-gift-dialog.tsx';

function describeSettled(t: TFunction, { member, outcome }: GivenAnswer): string {
  if (!member) return t('roll.wallets.left');
  const { name } = member;
  const total = outcome?.credited ?? 1;
  return total > 1
    ? t('roll.wallets.credited_many', { name, total })
    : t('roll.attached', { name });
}

interface QuestionProps {
  question: WalletQuestion;
  answers: WalletAnswers;
  withEarlier: boolean;
  onWithEarlier: (withEarlier: boolean) => void;
  onAnswered?: (byKeyboard: boolean) => void;
}

/** Asks whose a wallet is. Once answered it keeps its size and place, so that a second tap meets nothing. */
export function WalletQuestionCard(props: QuestionProps): ReactElement {
  const { question, answers, withEarlier, onWithEarlier, onAnswered } = props;
  const { t } = useTranslation();
  const [choosing, setChoosing] = useState(false);
  const { _id: gift_id, suggestions, earlier, currency, names_other: namesOther } = question;
  const settled = answers.settled.get(gift_id);

  function give(answer: Answer, byKeyboard = false): void {
    answers.answer([answer]);
    onAnswered?.(byKeyboard);
  }
  const yes = (member: RollMember, byKeyboard: boolean): void =>
    give({ gift_id, member, with_earlier: withEarlier }, byKeyboard);
  // A gift in someone else's name says nothing of whose the wallet is.
  const no = (byKeyboard: boolean): void =>
    give({ gift_id, member: null, remember: !namesOther }, byKeyboard);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const member =
      suggestions[key === t('roll.wallets.yes_key').toLowerCase() ? 0 : Number(key) - 1];
    if (member) yes(member, true);
    else if (key === 'n') no(true);
  }
  const typed = joinDetails(question.name, question.member_number);

  return (
    <div className="grid gap-x-6 gap-y-2 px-4 py-3 @3xl:grid-cols-2 @3xl:items-center">
      <div className="min-w-0">
        <div className="flex items-baseline justify-between gap-3 font-semibold tabular-nums">
          <span>{question.phone_masked}</span>
          <span>{formatMoney(question.amount_minor, currency)}</span>
        </div>
        <div className="flex items-center justify-between gap-3 text-sm">
          <p className="min-w-0 text-soft wrap-anywhere">
            {formatDay(question.gift_day)}
            {typed && (
              <span className={namesOther ? 'font-semibold text-warn' : ''}>
                {' · '}
                {t('roll.wallets.typed', { typed })}
              </span>
            )}
          </p>
          <button
            type="button"
            className={`min-h-8 shrink-0 font-semibold text-accent underline ${settled?.outcome ? '' : 'invisible'}`}
            onClick={() => answers.undo(gift_id)}
          >
            {t('home.claim.undo')}
          </button>
        </div>
        {earlier.gift_count > 0 && (
          <div inert={settled !== undefined} className="text-sm">
            <CheckField
              label={t(
                earlier.gift_count > 1 ? 'roll.wallets.earlier_many' : 'roll.wallets.earlier_one',
                {
                  total: earlier.gift_count,
                  amount: formatMoney(earlier.total_minor, currency),
                  date: formatDay(earlier.since),
                },
              )}
              value={withEarlier}
              onChange={onWithEarlier}
            />
          </div>
        )}
      </div>
      <div className="grid *:col-start-1 *:row-start-1">
        <div className={`flex flex-wrap gap-2 text-sm ${settled ? 'invisible' : ''}`}>
          {suggestions.map((member, index) => (
            <Button
              key={member._id}
              data-answer={index === 0 && !settled ? gift_id : undefined}
              className={`grow basis-full border-accent! text-accent ${suggestions.length === 1 ? '@3xl:basis-0' : ''}`}
              onClick={({ detail }) => yes(member, detail === 0)}
              onKeyDown={onKeyDown}
            >
              {t('roll.wallets.yes', {
                name: joinDetails(member.name, member.member_number),
              })}
            </Button>
          ))}
          <Button
            className="@max-3xl:grow"
            onClick={({ detail }) => no(detail === 0)}
            onKeyDown={onKeyDown}
          >
            {t('roll.wallets.no')}
          </Button>
          <Button
            look="quiet"
            className="@max-3xl:grow"
            onClick={() => setChoosing(true)}
            onKeyDown={onKeyDown}
          >
            {t('roll.wallets.other')}
          </Button>
        </div>
        <output
          className={`flex items-center gap-2 text-sm font-medium ${settled ? '' : 'pointer-events-none'} ${settled?.outcome ? 'text-accent' : 'text-soft'}`}
        >
          {settled?.outcome && <CircleCheck className="size-5 shrink-0" />}
          {settled && (settled.outcome ? describeSettled(t, settled) : t('roll.wallets.saving'))}
        </output>
      </div>
      {choosing && (
        <WhoseGiftDialog
          giftId={gift_id}
          wallet={question.phone_masked}
          onAnswer={give}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
