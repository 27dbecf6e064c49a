import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { totalsOf } from '#common/books/counts/sheet.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { countTitle } from './count-summary.tsx';
import { refusalOf, useDrafts, type Draft } from './drafts.ts';

function badgeOf(
  draft: Draft,
): ['error' | 'pending' | 'draft', 'counts.to_mend' | 'counts.not_sent' | 'counts.status.draft'] {
  if (refusalOf(draft)) return ['error', 'counts.to_mend'];
  return draft.signed ? ['pending', 'counts.not_sent'] : ['draft', 'counts.status.draft'];
}

/** The user's counts at this church that the phone holds. With `onlyRefused`, those that need them. */
export function LocalCounts({ onlyRefused }: { onlyRefused?: boolean }): ReactElement | null {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const drafts = (useDrafts() ?? []).filter(
    (draft) => draft.churchId === church._id && (!onlyRefused || refusalOf(draft)),
  );
  if (drafts.length === 0) return null;
  return (
    <Rows title={t('counts.on_this_phone')}>
      {drafts.map((draft) => {
        const [status, label] = badgeOf(draft);
        return (
          <Row
            key={draft.key}
            to={pathTo(`/counts/${draft.countId}`)}
            label={countTitle(t, draft.sheet.day)}
            detail={joinDetails(
              formatMoney(totalsOf(draft.sheet).giving_minor, church.currency),
              draft.sheet.service,
            )}
            end={<Badge status={status} label={t(label)} />}
          />
        );
      })}
    </Rows>
  );
}
