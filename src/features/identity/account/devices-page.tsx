import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { endSession, listSessions } from '#common/identity/api/devices.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { api, cached } from '#src/lib/api.ts';
import { formatAge } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';

const { useDevicesQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    devices: build.query(
      cached(() => ({ call: listSessions, query: { limit: MAX_PAGE_SIZE } }), 'session'),
    ),
  }),
});

export function DevicesPage(): ReactElement {
  const { t, i18n } = useTranslation();
  const report = useReportFailure();
  const devices = useQueryState(useDevicesQuery(undefined, ON_EACH_VISIT));
  const end = (id: string): void =>
    report(
      runMutation({ call: endSession, params: { id } }, devices.retry),
      t('account.devices.ended'),
    );
  return (
    <Page title={t('account.devices.title')}>
      <p className="text-soft">{t('account.devices.text')}</p>
      <Loaded query={devices}>
        {({ data }) => (
          <Rows>
            {data.map(
              ({ _id, browser, system, address, last_seen_at, current, signed_out, locked }) => (
                <Row
                  key={_id}
                  label={
                    [browser, system].filter(Boolean).join(' · ') || t('account.devices.unknown')
                  }
                  detail={
                    <>
                      {`${formatAge(Date.parse(last_seen_at), i18n.language)} · ${address}`}
                      {locked && <span className="block">{t('account.devices.locked')}</span>}
                      {signed_out && (
                        <span className="block">{t('account.devices.signed_out')}</span>
                      )}
                    </>
                  }
                  end={
                    current ? (
                      <Badge status="active" label={t('account.devices.this')} />
                    ) : (
                      <Button className="shrink-0 text-sm" onClick={() => end(_id)}>
                        {t(signed_out ? 'account.devices.remove' : 'auth.sign_out')}
                      </Button>
                    )
                  }
                />
              ),
            )}
          </Rows>
        )}
      </Loaded>
    </Page>
  );
}
