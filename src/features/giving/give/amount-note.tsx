import type { ReactElement } from 'react';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import type { AmountProblem } from './read-amounts.ts';

interface AmountNoteProps {
  id: string;
  name?: string;
  problem: AmountProblem | undefined;
  currency: Currency;
  onChange: (typed: string) => void;
}

/** What is wrong with an amount. If it can be read two ways, the giver picks one. */
export function AmountNote({
  id,
  name,
  problem,
  currency,
  onChange,
}: AmountNoteProps): ReactElement {
  const prerendered = usePrerendered();
  return (
    <>
      <FieldProblem id={id} name={name} text={problem?.text} />
      {problem?.readingsMinor && !prerendered && (
        <div className="mt-2 flex gap-2">
          {problem.readingsMinor.map((amountMinor) => (
            <Button
              key={amountMinor}
              className="grow tabular-nums"
              onClick={() => onChange(formatAmount(amountMinor, currency))}
            >
              {formatMoney(amountMinor, currency)}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
