import { BellOff, BellRing } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  getOptOutByLink,
  getOwnOptOut,
  setOptOutByLink,
  setOwnOptOut,
} from '#common/messaging/api/broadcasts.ts';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { api, cached } from '#src/lib/api.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { ON_EACH_VISIT, useQueryState } from '#src/lib/use-query-state.ts';

const { useOwnOptOutQuery, useLinkedOptOutQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    ownOptOut: build.query(cached(() => ({ call: getOwnOptOut }), 'session')),
    linkedOptOut: build.query(
      cached((token: string) => ({ call: getOptOutByLink, params: { token } })),
    ),
  }),
});

export function AnnouncementsSwitch(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { data, failure, retry } = useQueryState(useOwnOptOutQuery(undefined, ON_EACH_VISIT));
  if (!data?.phone) {
    return (
      <p className="font-medium">
        {t('channels.announcements')}{' '}
        <span className="block text-sm font-normal text-soft">
          {data ? t('channels.no_phone') : t(failure ? 'channels.push_unknown' : 'shell.loading')}
        </span>
      </p>
    );
  }
  return (
    <SwitchField
      label={t('channels.announcements')}
      hint={t('channels.announcements_hint', { phone: data.phone })}
      checked={!data.opted_out}
      onChange={(wanted) =>
        report(runMutation({ call: setOwnOptOut, body: { opted_out: !wanted } }, retry))
      }
    />
  );
}

/** Where the link in a bulk SMS leads. It waits for a tap, since phones open links to preview them. */
export function OptOutPage(): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { token = '' } = useParams();
  const query = useQueryState(useLinkedOptOutQuery(token, ON_EACH_VISIT));
  const choose = (opted_out: boolean): void =>
    report(
      runMutation({ call: setOptOutByLink, params: { token }, body: { opted_out } }, query.retry),
    );
  return (
    <Page title={t('channels.announcements')}>
      {query.failure?.code === 'not_found' ? (
        <Hero
          icon={BellOff}
          tone="waiting"
          title={t('channels.bad_link')}
          text={t('channels.bad_link_text')}
        />
      ) : (
        <Loaded query={query}>
          {({ opted_out: out, phone }) => (
            <>
              <div aria-live="polite">
                <Hero
                  icon={out ? BellOff : BellRing}
                  tone={out ? 'good' : 'neutral'}
                  title={t(out ? 'channels.stopped' : 'channels.stop_title')}
                  text={t(out ? 'channels.stopped_text' : 'channels.stop_text', { phone })}
                />
              </div>
              {/* Two buttons in different places, so that a double tap does not undo the first. */}
              {!out && (
                <Button look="main" onClick={() => choose(true)}>
                  {t('channels.stop')}
                </Button>
              )}
              <p className="flex min-h-14 items-center justify-center text-center text-sm text-soft">
                {t('channels.still_sent')}
              </p>
              {out && <Button onClick={() => choose(false)}>{t('channels.restart')}</Button>}
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
