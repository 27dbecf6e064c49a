import { FileDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  downloadMemberTitheCard,
  listMemberTitheCards,
  setMemberTitheMonths,
  type TitheCard,
} from '#common/giving/api/tithe-card.ts';
import { yearToShow } from '#common/giving/tithe-card.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import type { MonthEditor } from '#src/features/giving/tithe-card/month-dialog.tsx';
import { YearOfCards } from '#src/features/giving/tithe-card/year-of-cards.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { useToast } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

function Cards({ id, cards }: { id: string; cards: TitheCard[] }): ReactElement | null {
  const { t } = useTranslation();
  const { church } = useChurch();
  const toast = useToast();
  const downloader = useDownload();
  const [chosen, choose] = useState<number>();
  const year = yearToShow(cards, church.today, chosen);
  if (year === undefined) return null;

  const editor: MonthEditor = {
    mayChange: () => church.permissions.manage_roll,
    save: (gift_id, tithe_months, onSaved) =>
      runMutation(
        { call: setMemberTitheMonths, params: { id, gift_id }, body: { tithe_months } },
        () => {
          toast(t('tithe.months_changed'));
          onSaved();
        },
      ),
  };
  const query = { year, language: currentLanguage() };
  return (
    <div className="flex flex-col gap-2 lg:w-[calc(50%-0.5rem)]">
      <YearOfCards cards={cards} year={year} editor={editor} onYear={choose} />
      <Button
        icon={FileDown}
        className="sm:self-start"
        onClick={() => downloader.start({ call: downloadMemberTitheCard, params: { id }, query })}
      >
        {t('roll.tithe_card_pdf')}
      </Button>
      <DownloadProgress of={downloader} />
    </div>
  );
}

/** A member's tithes to this church, by month. Nothing, if they have given none. */
export function MemberTitheCard({ id }: { id: string }): ReactElement {
  const query = useStaffQuery({ call: listMemberTitheCards, params: { id } });
  return <Loaded query={query}>{({ data }) => <Cards id={id} cards={data} />}</Loaded>;
}
