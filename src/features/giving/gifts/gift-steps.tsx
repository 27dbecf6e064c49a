import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

interface GiftStepsProps {
  current: number;
  byCard: boolean;
}

/** The steps from saved to received, with the current one marked. */
export function GiftSteps({ current, byCard }: GiftStepsProps): ReactElement {
  const { t } = useTranslation();
  const stages = ['saved', 'waiting', byCard ? 'checkout' : 'approve', 'received'] as const;
  return (
    <ol aria-label={t('gift.steps')} className="grid grid-cols-4 text-center text-xs text-soft">
      {stages.map((stage, index) => {
        const done = index < current;
        const here = index === current;
        const ahead = here ? 'border-warn bg-warn-wash text-warn' : 'border-line bg-page';
        return (
          <li
            key={stage}
            aria-current={here ? 'step' : undefined}
            className={`relative px-0.5 hyphens-auto not-first:before:absolute not-first:before:top-3 not-first:before:right-1/2 not-first:before:h-0.5 not-first:before:w-full ${index <= current ? 'before:bg-soft' : 'before:bg-line'} ${here ? 'font-bold text-ink' : ''}`}
          >
            <span
              aria-hidden
              className={`relative z-10 mx-auto mb-1 grid size-6.5 place-items-center rounded-full border-2 font-bold ${done ? 'border-soft bg-soft text-page' : ahead}`}
            >
              {done ? <Check className="size-4" /> : index + 1}
            </span>
            {t(`gift.step.${stage}`)}
          </li>
        );
      })}
    </ol>
  );
}
