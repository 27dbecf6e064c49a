import { Newspaper } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Row, Rows } from '#src/components/rows.tsx';
import { usePublished } from '../content/content-api.ts';

/** Showing it also puts the latest posts on the device, to be read with no network. */
export function LatestNews(): ReactElement | null {
  const { t } = useTranslation();
  const latest = usePublished('blogs').data?.data[0];
  if (!latest) return null;
  return (
    <Rows>
      <Row
        icon={Newspaper}
        label={t('content.news')}
        detail={<span lang={latest.language}>{latest.title}</span>}
        to="/news"
      />
    </Rows>
  );
}
