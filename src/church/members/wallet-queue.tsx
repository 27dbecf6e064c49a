import { CheckCheck, CircleCheck, ListRestart } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { WalletQuestion } from '#common/members/api/wallets.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button, buttonClass } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useWalletQuestions } from './roll-queries.ts';
import { useWalletAnswers } from './use-wallet-answers.ts';
import { WalletQuestionCard } from './wallet-question.tsx';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The questions as they were when it opened. Fresh ones wait behind a button, so that no row moves under a finger. */
function Queue({
  fresh,
  onRestart,
}: {
  fresh: WalletQuestion[];
  onRestart: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const [questions] = useState(fresh);
  const answers = useWalletAnswers();
  const [without, setWithout] = useState<string[]>([]);
  const [confirming, setConfirming] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const sure = questions.filter((each) => each.sure && !answers.settled.has(each._id));
  const hasNew = fresh.some(({ _id }) => !questions.some((each) => each._id === _id));

  /** Goes from one question to the nearest that is still open. */
  function move(from: number, step: number): void {
    const rows = [...(list.current?.children ?? [])];
    const onward = step > 0 ? rows.slice(from + 1) : rows.slice(0, from).reverse();
    onward
      .map((row) => row.querySelector<HTMLElement>('[data-answer]'))
      .find(Boolean)
      ?.focus();
  }
  useEffect(
    () => list.current?.querySelector<HTMLElement>('[data-answer]')?.focus({ preventScroll: true }),
    [list],
  );
  function onArrow(event: KeyboardEvent, index: number): void {
    const step = STEPS[event.key];
    if (
      step === undefined ||
      !(event.target instanceof HTMLButtonElement) ||
      event.target.closest('dialog')
    )
      return;
    event.preventDefault();
    move(index, step);
  }
  const confirmAll = (): void =>
    answers.answer(
      sure.map(({ _id, suggestions: [member = null] }) => ({
        gift_id: _id,
        member,
        with_earlier: !without.includes(_id),
      })),
    );

  return (
    <>
      <div className="flex min-h-12 flex-wrap items-center gap-x-4 gap-y-2 text-sm">
        <Button
          icon={CheckCheck}
          disabled={sure.length === 0}
          className="max-sm:grow"
          onClick={() => setConfirming(true)}
        >
          {t('roll.wallets.confirm_sure', { total: formatCount(sure.length) })}
        </Button>
        <p className="text-soft pointer-coarse:hidden max-md:hidden">
          {t('roll.wallets.keys', { yes: t('roll.wallets.yes_key') })}
        </p>
      </div>
      <ul
        ref={list}
        aria-label={t('roll.tab.wallets')}
        className="card @container divide-y divide-line"
      >
        {questions.map((question, index) => (
          <li key={question._id} className="focus-within:bg-well">
            <div role="presentation" onKeyDown={(event) => onArrow(event, index)}>
              <WalletQuestionCard
                question={question}
                answers={answers}
                withEarlier={!without.includes(question._id)}
                onWithEarlier={(isOn) =>
                  setWithout(
                    isOn ? without.filter((id) => id !== question._id) : [...without, question._id],
                  )
                }
                // Moving on may scroll, which must not happen under a finger.
                onAnswered={(byKeyboard) => byKeyboard && move(index, 1)}
              />
            </div>
          </li>
        ))}
      </ul>
      {hasNew && (
        <Button icon={ListRestart} className="text-sm sm:self-start" onClick={onRestart}>
          {t('roll.wallets.more')}
        </Button>
      )}
      {confirming && (
        <Confirm
          title={t('roll.wallets.confirm_sure', { total: formatCount(sure.length) })}
          text={t('roll.wallets.confirm_sure_text')}
          action={t('roll.wallets.confirm')}
          look="main"
          onConfirm={confirmAll}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}

export function WalletQueue(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const query = useWalletQuestions({ limit: MAX_PAGE_SIZE });
  const [round, setRound] = useState(0);
  if (round === 0 && query.data?.total) setRound(1);
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 text-sm">
        <p className="max-w-3xl text-soft">{t('roll.wallets.text')}</p>
        <Link to={pathTo('/roll/wallets/remembered')} className={`${buttonClass('quiet')} -mx-4`}>
          {t('roll.wallets.remembered')}
        </Link>
      </div>
      <Loaded query={query}>
        {({ data }) =>
          round === 0 ? (
            <Hero
              icon={CircleCheck}
              title={t('roll.wallets.none')}
              text={t('roll.wallets.none_text')}
            />
          ) : (
            <Queue key={round} fresh={data} onRestart={() => setRound(round + 1)} />
          )
        }
      </Loaded>
    </>
  );
}
