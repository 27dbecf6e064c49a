import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { claimGifts } from '#common/giving/api/member.ts';
import { wasPaid } from '#common/payments/status.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { useGifts } from '#src/features/giving/gifts/use-gifts.ts';
import { showError } from '#src/lib/feedback.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useSession } from '#src/lib/use-session.ts';
import { GUEST } from '#src/offline/current-session.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { changeGift } from '#src/offline/outbox.ts';

/** Offers the gifts that were paid from this phone as a guest. A phone may be shared, so each can be left out. */
export function ClaimCard({ onClaimed }: { onClaimed: () => void }): ReactElement | null {
  const { t } = useTranslation();
  const report = useReportFailure();
  const dispatch = useDispatch();
  const owner = useSession().user._id;
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const [declined, setDeclined] = useState<number[]>([]);
  const offered = (useGifts() ?? [])
    .filter(
      (gift) =>
        gift.owner === GUEST &&
        gift.terms &&
        gift.state &&
        wasPaid(gift.state.status) &&
        !gift.notOf?.includes(owner),
    )
    .slice(0, MAX_PAGE_SIZE);

  const undo = async (): Promise<undefined> => {
    for (const key of declined)
      await changeGift(key, ({ notOf }) => ({ notOf: notOf?.filter((each) => each !== owner) }));
    setDeclined([]);
  };
  if (declined.length > 0)
    return (
      <output className="card flex items-center justify-between gap-2 py-1 pr-1 pl-4 text-sm text-soft">
        {t('home.claim.declined')}
        <Button look="quiet" onClick={() => report(undo())}>
          {t('home.claim.undo')}
        </Button>
      </output>
    );
  if (offered.length === 0) return null;

  const settle = async (claimed: string[]): Promise<void> => {
    const outcome = ({ terms, notOf = [] }: OutboxGift): Partial<OutboxGift> =>
      claimed.includes(terms?.gift_id ?? '') ? { owner } : { notOf: [...notOf, owner] };
    for (const { key } of offered) await changeGift(key, outcome);
    onClaimed();
  };
  const gift_ids = offered.flatMap(({ key, terms }) =>
    terms && !leftOut.includes(key) ? terms.gift_id : [],
  );
  const claim = (): void =>
    report(
      runMutation({ call: claimGifts, body: { gift_ids } }, ({ claimed, taken }) => {
        if (taken.length > 0) dispatch(showError({ text: t('home.claim.taken') }));
        return settle(claimed);
      }),
    );
  const decline = async (): Promise<undefined> => {
    await settle([]);
    setDeclined(offered.map(({ key }) => key));
  };
  return (
    <section className="card flex flex-col gap-2 p-4">
      <h2 className="font-semibold">{t('home.claim.title')}</h2>
      <p className="text-sm text-soft">{t('home.claim.text')}</p>
      {offered.map(
        ({ key, state }) =>
          state?.gift && (
            <CheckField
              key={key}
              label={`${formatMoney(state.total_minor, state.currency)} · ${formatDay(state.gift.gift_day)}`}
              value={!leftOut.includes(key)}
              onChange={(mine) =>
                setLeftOut(mine ? leftOut.filter((other) => other !== key) : [...leftOut, key])
              }
            />
          ),
      )}
      <Button disabled={gift_ids.length === 0} onClick={claim}>
        {t('home.claim.yes')}
      </Button>
      <Button look="quiet" onClick={() => report(decline())}>
        {t('home.claim.no')}
      </Button>
    </section>
  );
}
