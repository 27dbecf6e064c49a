import { Compass } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { buttonClass } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Page } from '#src/components/page.tsx';

export default function NotFoundPage(): ReactElement {
  const { t } = useTranslation();
  const title = t('shell.not_found_title');
  return (
    <Page title={title} heading="own">
      <Hero as="h1" icon={Compass} tone="neutral" title={title} text={t('shell.not_found_text')} />
      <Link to="/" className={buttonClass('main')}>
        {t('shell.to_start')}
      </Link>
    </Page>
  );
}
