import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { ChurchGiftDetail } from '#common/giving/api/church-transactions.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Facts } from '#src/components/facts.tsx';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';
import { Panel } from '../panel.tsx';
import { giverOf } from './gift-columns.tsx';
import { useMoneyScope } from './money-scope.ts';

/** The gifts that one payment paid for several people. */
export function SharedPayment({ gift }: { gift: ChurchGiftDetail }): ReactElement | null {
  const { t, i18n } = useTranslation();
  const { pathTo } = useMoneyScope();
  const { shared_payment: payment, paid_with: paidWith, currency } = gift;
  if (!payment || payment.gifts.length < 2) return null;
  return (
    <Panel title={t('church.shared_payment')}>
      <ul className="flex flex-col gap-3">
        {payment.gifts.map((part) => {
          const types = typesOf(part.lines, i18n.language);
          const giver = giverOf(t, part);
          return (
            <li key={part._id} className="flex items-baseline justify-between gap-4">
              <span className="min-w-0">
                {part._id === gift._id ? (
                  <strong aria-current="true">{giver ?? types}</strong>
                ) : (
                  <Link to={pathTo(`/transactions/${part._id}`)} className="text-accent underline">
                    {giver ?? types}
                  </Link>
                )}{' '}
                {giver && <span className="block text-sm text-soft">{types}</span>}
              </span>
              <span className="font-medium whitespace-nowrap tabular-nums">
                {formatMoney(part.total_minor, currency)}
              </span>
            </li>
          );
        })}
      </ul>
      <div className="-mb-3">
        <Facts
          rows={[
            [t('gift.total'), formatMoney(payment.total_minor, currency)],
            [t('church.payment_reference'), paidWith?.reference],
          ]}
        />
      </div>
    </Panel>
  );
}
