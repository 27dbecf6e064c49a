import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export const TONES = {
  good: 'bg-accent-wash text-accent',
  waiting: 'bg-warn-wash text-warn',
  bad: 'bg-bad-wash text-bad',
  neutral: 'bg-well text-soft',
};
export type Tone = keyof typeof TONES;

interface NoticeProps {
  tone: Tone;
  icon: LucideIcon;
  children: ReactNode;
}

export function Notice({ tone, icon: Icon, children }: NoticeProps): ReactElement {
  return (
    <div className={`flex gap-2.5 rounded-xl p-3 text-left text-sm ${TONES[tone]}`}>
      <Icon className="size-5 shrink-0" />
      <div className="min-w-0 grow">{children}</div>
    </div>
  );
}
