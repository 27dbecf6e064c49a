import { CircleAlert, RefreshCw } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';

function BrokenScreen(): ReactElement {
  const { t } = useTranslation();
  return (
    <div className="flex flex-col gap-4">
      <Hero
        as="h1"
        icon={CircleAlert}
        tone="bad"
        title={t('shell.not_loaded')}
        text={t('shell.broken')}
      />
      <Button icon={RefreshCw} onClick={() => location.reload()}>
        {t('shell.reload')}
      </Button>
    </div>
  );
}

/** A screen that throws, or whose code is not on an offline device, would leave a blank page. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { broken: boolean }> {
  override state = { broken: false };

  static getDerivedStateFromError(): { broken: boolean } {
    return { broken: true };
  }

  override render(): ReactNode {
    return this.state.broken ? <BrokenScreen /> : this.props.children;
  }
}
