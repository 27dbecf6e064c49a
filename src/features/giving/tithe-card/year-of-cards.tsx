import { useState, type ReactElement } from 'react';
import type { TitheCard } from '#common/giving/api/tithe-card.ts';
import { yearsOfCards } from '#common/giving/tithe-card.ts';
import { CardFace } from './card-face.tsx';
import { MonthDialog, type MonthEditor } from './month-dialog.tsx';
import { YearStepper } from './year-stepper.tsx';

interface YearOfCardsProps {
  cards: TitheCard[];
  year: number;
  editor: MonthEditor;
  onYear: (year: number) => void;
}

/** One year of someone's cards, whose months open. */
export function YearOfCards({ cards, year, editor, onYear }: YearOfCardsProps): ReactElement {
  const [open, setOpen] = useState<{ currency: string; month: string }>();
  const years = yearsOfCards(cards);
  const shown = cards.filter((card) => card.year === year);
  const openCard = shown.find(({ currency }) => currency === open?.currency);
  const openMonth = openCard?.months.find(({ month }) => month === open?.month);
  return (
    <div className="flex flex-col gap-2">
      {years.length > 1 && <YearStepper years={years} year={year} onChange={onYear} />}
      {shown.map((card) => (
        <CardFace
          key={card.currency}
          card={card}
          onOpenMonth={(month) => setOpen({ currency: card.currency, month })}
        />
      ))}
      {openCard && openMonth && (
        <MonthDialog
          card={openCard}
          month={openMonth}
          editor={editor}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}
