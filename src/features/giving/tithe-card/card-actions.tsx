import { FileDown, Share2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { downloadOwnTitheCard, type TitheCard } from '#common/giving/api/tithe-card.ts';
import { dayIn, formatDay } from '#common/platform/days.ts';
import { Button } from '#src/components/button.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { showError } from '#src/lib/feedback.ts';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { useSession } from '#src/lib/use-session.ts';
import { shareFile } from '../gifts/receipt-actions.tsx';
import { PrintCopy } from '../history/print-copy.tsx';
import { CardFace } from './card-face.tsx';
import { drawCards } from './draw-card.ts';

interface CardActionsProps {
  /** Those of one year. */
  cards: TitheCard[];
  year: number;
  /** When the device's copy was fetched, if the network has not confirmed it since. */
  storedAt: number | undefined;
}

export function CardActions({ cards, year, storedAt }: CardActionsProps): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const downloader = useDownload();
  const holder = useSession().user.name;
  const language = currentLanguage();

  function sharePicture(): void {
    const date = formatDay(dayIn(new Date(storedAt ?? Date.now()), deviceTimeZone()));
    const title = t('tithe.card_of', { year });
    drawCards(cards, { title, holder, foot: t('tithe.as_of', { date }), language })
      .then(shareFile)
      .catch(() => dispatch(showError({ text: t('tithe.no_picture') })));
  }

  return (
    <>
      <div className="flex flex-wrap gap-2 *:grow">
        <Button icon={Share2} onClick={sharePicture}>
          {t('tithe.share_picture')}
        </Button>
        <Button
          icon={FileDown}
          onClick={() =>
            downloader.start({ call: downloadOwnTitheCard, query: { year, language } })
          }
        >
          {t('gift.pdf')}
        </Button>
      </div>
      <DownloadProgress of={downloader} />
      <PrintCopy>
        <h1 className="text-2xl font-bold">{holder}</h1>
        {cards.map((card) => (
          <CardFace key={card.currency} card={card} />
        ))}
      </PrintCopy>
    </>
  );
}
