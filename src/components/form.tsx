import { CircleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { FormState } from '#src/lib/use-form.ts';
import { Button, type Look } from './button.tsx';
import { Notice } from './notice.tsx';

type FormProps = FormState<object>['frame'] & { action: string; look?: Look; children?: ReactNode };

export function Form({
  busy,
  problem,
  onSubmit,
  action,
  look = 'main',
  children,
}: FormProps): ReactElement {
  return (
    <form noValidate onSubmit={onSubmit} className="flex flex-col gap-4">
      {children}
      {problem !== undefined && (
        <div role="alert">
          <Notice tone="bad" icon={CircleAlert}>
            {problem}
          </Notice>
        </div>
      )}
      <Button type="submit" look={look} aria-busy={busy} className={busy ? 'animate-pulse' : ''}>
        {action}
      </Button>
    </form>
  );
}
