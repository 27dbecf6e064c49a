import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { dayIn, formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { TONES } from '#src/components/notice.tsx';
import { STAGES } from '#src/features/payments/payment-stage.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { peopleCovered, typesCovered } from '../others/describe-others.ts';
import { stageOf } from './gift-stage.ts';

export function GiftRow({ gift }: { gift: OutboxGift }): ReactElement | null {
  const { t, i18n } = useTranslation();
  const { summary, state, key, createdAt } = gift;
  if (!summary) return null;
  const stage = stageOf(gift);
  const { icon: Icon, tone } = STAGES[stage];
  const day = state?.gift?.gift_day ?? dayIn(new Date(createdAt), summary.church.time_zone);
  const types = typesCovered(summary, i18n.language);
  const people = peopleCovered(t, summary, i18n.language);
  return (
    <Link
      to={`/gifts/${key}`}
      className="flex items-center gap-3 p-3 -outline-offset-2 hover:bg-well"
    >
      <span className={`grid size-10 shrink-0 place-items-center rounded-full ${TONES[tone]}`}>
        <Icon className="size-5" />
      </span>
      <span className="grid min-w-0 grow grid-cols-[1fr_auto] gap-x-3 text-sm text-soft">
        <span className="truncate text-base font-semibold text-ink">{types}</span>
        <span className="text-right text-base font-semibold text-ink tabular-nums">
          {formatMoney(summary.total_minor, summary.currency)}
        </span>
        {people && <span className="col-span-2 truncate">{people}</span>}
        <span className="truncate">{summary.church.name}</span>
        <span className="text-right tabular-nums">{formatDay(day)}</span>
        <span
          className={`col-span-2 mt-1 justify-self-start rounded-md px-1.5 text-xs/5 font-semibold ${TONES[tone]}`}
        >
          {t(`gift.stage.${stage}.title`)}
        </span>
      </span>
    </Link>
  );
}
