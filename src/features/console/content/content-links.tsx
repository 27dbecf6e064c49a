import { CalendarDays, CircleHelp, Newspaper, Quote } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Row, Rows } from '#src/components/rows.tsx';

export function ContentLinks(): ReactElement {
  const { t } = useTranslation();
  return (
    <Rows>
      <Row icon={CalendarDays} label={t('events.title')} to="/events" />
      <Row icon={Newspaper} label={t('content.news')} to="/news" />
      <Row icon={CircleHelp} label={t('content.faqs')} to="/faqs" />
      <Row icon={Quote} label={t('content.testimonials')} to="/testimonials" />
    </Rows>
  );
}
