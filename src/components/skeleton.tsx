import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

export function Skeleton(): ReactElement {
  const { t } = useTranslation();
  return (
    <output aria-label={t('shell.loading')} className="flex animate-pulse flex-col gap-4">
      <span className="h-16 rounded-2xl bg-well" />
      <span className="h-36 rounded-2xl bg-well" />
      <span className="h-24 rounded-2xl bg-well" />
    </output>
  );
}
