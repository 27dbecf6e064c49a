import { CircleAlert, History } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FormState } from '#src/lib/use-form.ts';
import { Button, type Look } from './button.tsx';
import { Notice } from './notice.tsx';

type FormProps = FormState<object>['frame'] & { action: string; look?: Look; children?: ReactNode };

export function Form({
  busy,
  problem,
  restored,
  onDiscard,
  onElement,
  onSubmit,
  action,
  look = 'main',
  children,
}: FormProps): ReactElement {
  const { t } = useTranslation();
  return (
    <form ref={onElement} noValidate onSubmit={onSubmit} className="flex flex-col gap-4">
      {restored && (
        <Notice tone={restored === 'kept' ? 'neutral' : 'waiting'} icon={History}>
          {t(`draft.${restored}`)}
          <button
            type="button"
            className="-mb-3 block min-h-12 font-semibold underline"
            onClick={onDiscard}
          >
            {t('draft.discard')}
          </button>
        </Notice>
      )}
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
