import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { useCopy } from '#src/lib/copy-and-share.ts';

/** Text to be pasted elsewhere. Where the clipboard is refused, one click selects all of it. */
export function CodeBlock({ text, copyLabel }: { text: string; copyLabel: string }): ReactElement {
  const { t } = useTranslation();
  const copy = useCopy();
  return (
    <div className="flex items-center rounded-xl bg-well">
      <code className="min-w-0 grow p-3 text-sm whitespace-pre-wrap wrap-anywhere select-all">
        {text}
      </code>
      <Button
        look="quiet"
        icon={Copy}
        aria-label={copyLabel}
        onClick={() => copy(text, t('access.keys.copied'), copyLabel)}
      />
    </div>
  );
}
