import type { ReactElement } from 'react';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import type { FormTexts } from './describe-form.ts';

interface LiveTextProps {
  name: keyof FormTexts;
  text: string;
  className?: string;
}

/**
 * A text that the inline script keeps up to date, until React replaces it with its own. Taps pass
 * through it, since a tap is lost if what it began on is replaced.
 */
export function LiveText({ name, text, className = '' }: LiveTextProps): ReactElement {
  const place = usePrerendered() ? name : undefined;
  return (
    <span
      key={place}
      data-text={place}
      className={`pointer-events-none ${className}`}
      suppressHydrationWarning
    >
      {text}
    </span>
  );
}
