import type { ReactElement, ReactNode } from 'react';

interface AmountHeadingProps {
  badge: ReactNode;
  amount: ReactNode;
  children: ReactNode;
}

/** The top of a receipt: its status, amount and recipient. */
export function AmountHeading({ badge, amount, children }: AmountHeadingProps): ReactElement {
  return (
    <div className="flex flex-col items-center pb-3 text-center">
      {badge}
      <p className="text-3xl/snug font-bold tracking-tight tabular-nums">{amount}</p>
      {children}
    </div>
  );
}
