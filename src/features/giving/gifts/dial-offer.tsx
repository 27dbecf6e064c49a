import { Copy, ExternalLink, Phone } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, buttonClass } from '#src/components/button.tsx';
import { useCopy } from '#src/lib/copy-and-share.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { changeGift } from '#src/offline/outbox.ts';

export function DialOffer({ gift, dial }: { gift: OutboxGift; dial: string }): ReactElement {
  const { t } = useTranslation();
  const copyText = useCopy();
  const reportWrite = useReportStorageFailure();
  const sandboxUrl = useInstallation().sandbox_url;
  const from = gift.method?.kind === 'mobile_money' ? gift.method.phone : undefined;

  // With its tap forgotten, the outbox starts no payment beside the one that is being dialled.
  const noteDialled = (): void =>
    reportWrite(changeGift(gift.key, () => ({ dialled: true, tappedAt: 0 })));

  function copy(): void {
    noteDialled();
    copyText(dial, t('dial.copied'), t('dial.give_now'));
  }

  return (
    <>
      <a
        href={`tel:${encodeURIComponent(dial)}`}
        onClick={noteDialled}
        className={buttonClass(gift.dialled ? 'plain' : 'main')}
      >
        <Phone className="size-5 shrink-0" />
        {t('dial.give_now')}
      </a>
      <p className="text-center text-sm text-soft">{t('dial.how')}</p>
      <details className="text-center text-sm">
        <summary className={`${buttonClass('quiet')} cursor-pointer`}>{t('dial.by_hand')}</summary>
        <div className="card flex flex-col gap-2 p-3">
          <p className="text-soft">{t('dial.by_hand_text')}</p>
          <p translate="no" className="text-lg font-semibold tabular-nums">
            {dial.split(/(?=\*)/u).map((part, index) => (
              <Fragment key={`${part}${String(index)}`}>
                {part}
                <wbr />
              </Fragment>
            ))}
          </p>
          <Button icon={Copy} onClick={copy}>
            {t('dial.copy')}
          </Button>
        </div>
      </details>
      {sandboxUrl !== null && (
        <a
          href={`${sandboxUrl}/phone?${new URLSearchParams({ dial, ...(from && { from }) }).toString()}`}
          target="_blank"
          rel="noreferrer"
          onClick={noteDialled}
          className={buttonClass('plain')}
        >
          <ExternalLink className="size-5 shrink-0" />
          {t('dial.sandbox')}
        </a>
      )}
    </>
  );
}
