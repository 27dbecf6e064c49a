import { CircleAlert, CloudOff, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { failureText } from '#src/lib/failure-text.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { Button } from './button.tsx';
import { Hero } from './hero.tsx';

interface LoadFailureProps {
  failure: Failure;
  onRetry: () => void;
}

/** In place of something that is not on the device and could not be fetched. */
export function LoadFailure({ failure, onRetry }: LoadFailureProps): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      {failure.code === undefined ? (
        <Hero icon={CloudOff} title={t('shell.offline_title')} text={t('shell.needs_network')} />
      ) : (
        <Hero
          icon={CircleAlert}
          tone="bad"
          title={t('shell.not_loaded')}
          text={failureText(t, failure)}
        />
      )}
      <Button icon={RefreshCw} onClick={onRetry}>
        {t('shell.try_again')}
      </Button>
    </>
  );
}
