import { FileDown, LoaderCircle, Printer, Share2 } from 'lucide-react';
import { use, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadGiversReceipt } from '#common/giving/api/gift-access.ts';
import { downloadOwnReceipt } from '#common/giving/api/member.ts';
import { Button } from '#src/components/button.tsx';
import { InstallCard } from '#src/features/platform/install/install-card.tsx';
import { useShareLink } from '#src/lib/copy-and-share.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { saveDownload, useDownload } from '#src/lib/use-download.ts';
import { GUEST } from '#src/offline/current-session.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { MemberPartsContext } from './member-parts.ts';

/** Shares a PDF where the phone can, and else saves it. */
export async function shareFile(file: File): Promise<void> {
  const files = [file];
  try {
    await navigator.share({ files });
  } catch (error) {
    // Closing the sheet is no error.
    if ((error as Error).name !== 'AbortError') saveDownload(file);
  }
}

export function ReceiptActions({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const share = useShareLink();
  const downloader = useDownload();
  const { AfterGift = InstallCard } = use(MemberPartsContext);
  const { reference = '', state, terms, owner } = gift;
  const url = `${location.origin}/give/${reference}${state?.link_secret ? `#${state.link_secret}` : ''}`;

  function download(): void {
    const query = { language: currentLanguage() };
    // The member's own copy has their name on it.
    if (state && terms && owner !== GUEST) {
      downloader.start({ call: downloadOwnReceipt, query, params: { id: state._id } });
    } else {
      const body = { secret: state?.link_secret };
      downloader.start({ call: downloadGiversReceipt, query, params: { reference }, body });
    }
  }

  return (
    <>
      <div className="flex flex-wrap gap-2 *:grow *:px-3!">
        <Button icon={Share2} onClick={() => share(t('gift.receipt'), url, t('gift.link_copied'))}>
          {t('gift.share')}
        </Button>
        <Button
          icon={downloader.progress ? LoaderCircle : FileDown}
          aria-busy={downloader.progress !== undefined}
          onClick={download}
        >
          {t('gift.pdf')}
        </Button>
        <Button icon={Printer} onClick={() => window.print()}>
          {t('gift.print')}
        </Button>
      </div>
      <AfterGift gift={gift} />
    </>
  );
}
