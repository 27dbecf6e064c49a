import { Download, Share, SquarePlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { useSignal } from '#src/lib/use-signal.ts';
import { installOffer, needsInstallInstructions } from './install-offer.ts';

const IOS_STEPS = [
  [Share, 'settings.install.ios_share'],
  [SquarePlus, 'settings.install.ios_add'],
] as const;

/** Shown only where the app can be installed and is not yet. */
export function InstallCard(): ReactElement | null {
  const { t } = useTranslation();
  const offer = useSignal(installOffer);
  const [explaining, setExplaining] = useState(false);
  if (!offer && !needsInstallInstructions()) return null;
  const close = (): void => setExplaining(false);
  return (
    <section className="card flex flex-col gap-3 p-4">
      <div>
        <h2 className="font-semibold">{t('settings.install.title')}</h2>
        <p className="text-sm text-soft">{t('settings.install.text')}</p>
      </div>
      <Button icon={Download} onClick={offer ?? (() => setExplaining(true))}>
        {t('settings.install.action')}
      </Button>
      {explaining && (
        <Dialog title={t('settings.install.title')} onClose={close}>
          <ol className="flex flex-col gap-3">
            {IOS_STEPS.map(([Icon, text]) => (
              <li key={text} className="flex items-center gap-3">
                <Icon className="size-6 shrink-0 text-accent" />
                {t(text)}
              </li>
            ))}
          </ol>
          <p className="text-sm text-soft">{t('settings.install.ios_note')}</p>
          <Button onClick={close}>{t('shell.close')}</Button>
        </Dialog>
      )}
    </section>
  );
}
