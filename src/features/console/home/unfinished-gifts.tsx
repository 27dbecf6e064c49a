import { Hand } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Transaction } from '#common/giving/api/member.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { GiftRow } from '#src/features/giving/gifts/gift-row.tsx';
import { isUnfinished, useGifts } from '#src/features/giving/gifts/use-gifts.ts';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';

/** Unfinished gifts: those that this phone follows, and those that only the server knows, such as a wallet's recurring one. */
export function UnfinishedGifts({ rows }: { rows: Transaction[] }): ReactElement | null {
  const { t, i18n } = useTranslation();
  const followed = useGifts() ?? [];
  const here = followed.filter(isUnfinished);
  const elsewhere = rows.filter(
    ({ status, reference }) =>
      (status === 'awaiting_giver' || status === 'pending') &&
      !followed.some((gift) => gift.reference === reference),
  );
  if (here.length + elsewhere.length === 0) return null;
  return (
    <Rows title={t('gift.list.on_their_way')}>
      {here.map((gift) => (
        <li key={gift.key}>
          <GiftRow gift={gift} />
        </li>
      ))}
      {elsewhere.map(({ reference, lines, status, total_minor, currency }) => (
        <Row
          key={reference}
          icon={Hand}
          to={`/give/${reference}`}
          label={typesOf(lines, i18n.language)}
          detail={<Badge status={status} label={t(`home.status.${status}`)} />}
          end={
            <strong className="shrink-0 tabular-nums">{formatMoney(total_minor, currency)}</strong>
          }
        />
      ))}
    </Rows>
  );
}
