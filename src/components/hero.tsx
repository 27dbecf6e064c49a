import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { TONES, type Tone } from './notice.tsx';

interface HeroProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  text: string;
  /** The page's own heading, or one under it. */
  as?: 'h1' | 'h2';
}

/** A large icon, title and text, for a status, an empty list or an error. */
export function Hero({
  icon: Icon,
  tone = 'neutral',
  title,
  text,
  as: Heading = 'h2',
}: HeroProps): ReactElement {
  return (
    <div className="flex flex-col items-center gap-2 pt-4 text-center">
      <span className={`mb-1 grid size-16 place-items-center rounded-full ${TONES[tone]}`}>
        <Icon className={`size-8 ${Icon === LoaderCircle ? 'animate-spin' : ''}`} />
      </span>
      <Heading className="text-2xl font-bold tracking-tight text-balance">{title}</Heading>
      <p className="max-w-sm text-pretty text-soft">{text}</p>
    </div>
  );
}
