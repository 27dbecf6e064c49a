import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { Button } from '#src/components/button.tsx';
import { showError, showToast } from '#src/lib/feedback.ts';

/** Text to be pasted elsewhere. Where the clipboard is refused, one click selects all of it. */
export function CodeBlock({ text, copyLabel }: { text: string; copyLabel: string }): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      dispatch(showToast(t('access.keys.copied')));
    } catch {
      dispatch(showError({ title: copyLabel, text }));
    }
  }
  return (
    <div className="flex items-center rounded-xl bg-well">
      <code className="min-w-0 grow p-3 text-sm whitespace-pre-wrap wrap-anywhere select-all">
        {text}
      </code>
      <Button look="quiet" icon={Copy} aria-label={copyLabel} onClick={() => void copy()} />
    </div>
  );
}
