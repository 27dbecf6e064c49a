import { CalendarCheck } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { yearToShow } from '#common/giving/tithe-card.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { todayOf } from '#src/features/giving/history/history-years.ts';
import type { GiftHistory } from '#src/features/giving/history/sync-history.ts';
import { CardFace } from '#src/features/giving/tithe-card/card-face.tsx';
import { cardsOfHistory } from '#src/features/giving/tithe-card/cards-of-history.ts';

/** Her card of the latest year that has a tithe in it, which leads to all of them. */
export const LatestTitheCard = memo(function LatestTitheCard({
  history,
}: {
  history: GiftHistory;
}): ReactElement {
  const { t } = useTranslation();
  const cards = cardsOfHistory(history);
  const year = yearToShow(cards, todayOf(history.rows));
  if (year === undefined)
    return (
      <Rows>
        <Row
          icon={CalendarCheck}
          label={t('tithe.empty_title')}
          detail={t('tithe.empty_text')}
          to="/tithe-card"
        />
      </Rows>
    );
  return (
    <>
      {cards
        .filter((card) => card.year === year)
        .map((card) => (
          <CardFace key={card.currency} card={card} to="/tithe-card" />
        ))}
    </>
  );
});
