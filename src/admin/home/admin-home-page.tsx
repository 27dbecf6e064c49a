import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '#src/components/page.tsx';

export function AdminHomePage(): ReactElement {
  const { t } = useTranslation();
  return <Page title={t('console.menu.home')}>{null}</Page>;
}
