import type { ReactElement } from 'react';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { FieldProblem } from '#src/components/field-problem.tsx';
import type { AmountProblem } from './read-amounts.ts';

interface AmountNoteProps {
  id: string;
  problem: AmountProblem | undefined;
  currency: Currency;
  onChange: (typed: string) => void;
}

/** What is wrong with an amount. If it can be read two ways, the giver picks one. */
export function AmountNote({ id, problem, currency, onChange }: AmountNoteProps): ReactElement {
  return (
    <>
      <FieldProblem id={id} text={problem?.text} />
      {problem?.readingsMinor && (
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
