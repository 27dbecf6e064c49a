import { CalendarCheck } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { setOwnTitheMonths } from '#common/giving/api/tithe-card.ts';
import { yearToShow } from '#common/giving/tithe-card.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { useHistory } from '../history/history-api.ts';
import { todayOf } from '../history/history-years.ts';
import type { GiftHistory } from '../history/sync-history.ts';
import { CardActions } from './card-actions.tsx';
import { cardsOfHistory } from './cards-of-history.ts';
import type { MonthEditor } from './month-dialog.tsx';
import { YearOfCards } from './year-of-cards.tsx';

/** The give form, on the type of her last tithe. */
function titheFormPath({ rows, titheTypeIds = [] }: GiftHistory): string {
  const last = rows
    .flatMap(({ lines }) => lines)
    .find((line) => titheTypeIds.includes(line.offering_type_id));
  return last ? `/give?type=${last.offering_type_id}` : '/give';
}

function OwnCards({
  history,
  query,
}: {
  history: GiftHistory;
  query: QueryState<GiftHistory>;
}): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const [chosen, choose] = useUrlState({ year: '' });
  const cards = useMemo(() => cardsOfHistory(history), [history]);
  const year = yearToShow(cards, todayOf(history.rows), Number(chosen.year));
  const give = (
    <ButtonLink to={titheFormPath(history)} look="main">
      {t('tithe.give')}
    </ButtonLink>
  );
  if (year === undefined)
    return (
      <>
        <Hero icon={CalendarCheck} title={t('tithe.empty_title')} text={t('tithe.empty_text')} />
        {give}
      </>
    );

  const editor: MonthEditor = {
    mayChange: (id) => history.rows.some((row) => row._id === id && !row.made_elsewhere),
    save: (id, tithe_months, onSaved) =>
      runMutation({ call: setOwnTitheMonths, params: { id }, body: { tithe_months } }, () => {
        dispatch(showToast(t('tithe.months_changed')));
        query.retry();
        onSaved();
      }),
  };
  return (
    <>
      <YearOfCards
        cards={cards}
        year={year}
        editor={editor}
        onYear={(next) => choose({ year: String(next) })}
      />
      {give}
      <CardActions
        cards={cards.filter((card) => card.year === year)}
        year={year}
        storedAt={query.unconfirmedSince}
      />
      <p className="text-sm text-soft">{t('tithe.note')}</p>
    </>
  );
}

export function TitheCardPage(): ReactElement {
  const { t } = useTranslation();
  const query = useHistory();
  return (
    <Page title={t('tithe.title')} heading="wide_only">
      <Loaded query={query} ageFirst>
        {(history) => <OwnCards history={history} query={query} />}
      </Loaded>
    </Page>
  );
}
