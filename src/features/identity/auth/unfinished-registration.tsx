import { Hourglass } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { Notice } from '#src/components/notice.tsx';
import { useOpenRegistration } from './step-token.ts';

/** Leads back to the code's page, for someone who closed the app to read their message. */
export function UnfinishedRegistration(): ReactElement | null {
  const { t } = useTranslation();
  const open = useOpenRegistration();
  if (!open) return null;
  return (
    <Notice tone="waiting" icon={Hourglass}>
      {t('auth.unfinished')}{' '}
      <Link to={open.path} className="font-semibold underline">
        {t('auth.finish')}
      </Link>
    </Notice>
  );
}
