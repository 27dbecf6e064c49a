import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useMatch } from 'react-router-dom';
import { Button } from '#src/components/button.tsx';
import { useSignal } from '#src/lib/use-signal.ts';
import { applyUpdate } from './service-worker.ts';

/** Never shown on a gift's own screen, where a payment may be under way. */
export function UpdatePrompt(): ReactElement | null {
  const { t } = useTranslation();
  const apply = useSignal(applyUpdate);
  const onGiftScreen = [useMatch('/gifts/:key'), useMatch('/give/:reference')].some(Boolean);
  if (!apply || onGiftScreen) return null;
  return (
    <div className="card mb-4 flex items-center gap-2.5 py-1 pr-1 pl-3 text-sm print:hidden">
      <Sparkles className="size-5 shrink-0 text-accent" />
      <output className="grow">{t('shell.update_ready')}</output>
      <Button look="quiet" onClick={apply}>
        {t('shell.update')}
      </Button>
    </div>
  );
}
