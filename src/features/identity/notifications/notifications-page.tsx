import { Bell, BellRing } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { readNotifications } from '#common/identity/api/profile.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { useNotifications } from './notifications-api.ts';

export function NotificationsPage(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const query = useNotifications(usePageNumber());
  const markRead = (body: { ids: string[] } | { all: true }): Promise<Failure | undefined> =>
    runMutation({ call: readNotifications, body });
  return (
    <Page title={t('account.notifications.title')}>
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Hero
              icon={Bell}
              title={t('account.notifications.empty')}
              text={t('account.notifications.empty_text')}
            />
          ) : (
            <>
              {page.unread > 0 && (
                <Button onClick={() => report(markRead({ all: true }).finally(query.retry))}>
                  {t('account.notifications.mark_read')}
                </Button>
              )}
              <Rows>
                {page.data.map(({ _id, kind, values, link, read, created_at }) => (
                  <Row
                    key={_id}
                    label={t(`notices.${kind}`, {
                      replace: values,
                      defaultValue: t('account.notifications.title'),
                    })}
                    detail={formatTime(created_at)}
                    end={read ? undefined : <Badge status="active" label={t('account.unread')} />}
                    to={link ?? undefined}
                    onClick={read ? undefined : () => void markRead({ ids: [_id] })}
                  />
                ))}
              </Rows>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
      <Rows>
        <Row icon={BellRing} label={t('channels.title')} to="/notifications/settings" />
      </Rows>
    </Page>
  );
}
