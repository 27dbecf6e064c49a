import { Trash2 } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { CountKit } from '#common/books/api/counts.ts';
import type { CountLine } from '#common/books/counts/sheet.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { changeSheet, type Draft } from './drafts.ts';
import { giverFinder } from './find-giver.ts';
import { LineForm } from './line-form.tsx';
import { LineList, withWarnings } from './line-list.tsx';

export interface StepProps {
  draft: Draft;
  kit: CountKit;
  currency: Currency;
}

export function EntriesStep({
  draft,
  kit,
  currency,
  onTyping,
}: StepProps & { onTyping: (typing: boolean) => void }): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const finder = useMemo(() => giverFinder(kit.members), [kit.members]);
  const [open, setOpen] = useState<number>();
  const { sheet } = draft;
  const opened = open === undefined ? undefined : sheet.lines[open];
  const shared = { kit, finder, currency, sheet };

  function replaceOpened(...instead: CountLine[]): Promise<void> {
    setOpen(undefined);
    return changeSheet(draft, ({ lines }) => ({
      lines: lines.flatMap((line, index) => (index === open ? instead : line)),
    }));
  }

  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <div className="card p-4">
        <LineForm
          {...shared}
          countId={draft.countId}
          onTyping={onTyping}
          onSave={(line) => changeSheet(draft, ({ lines }) => ({ lines: [...lines, line] }))}
        />
      </div>
      {sheet.lines.length === 0 ? (
        <p className="px-4 text-center text-sm text-soft lg:py-16">{t('counts.no_entries')}</p>
      ) : (
        <LineList
          lines={withWarnings(sheet, kit.payouts)}
          types={kit.types}
          currency={currency}
          newestFirst
          onOpen={setOpen}
        />
      )}
      {opened && (
        <Dialog
          title={t('counts.entry', { number: (open ?? 0) + 1 })}
          dismiss="back"
          onClose={() => setOpen(undefined)}
        >
          <LineForm {...shared} line={opened} onSave={replaceOpened} />
          <Button look="danger" icon={Trash2} onClick={() => reportWrite(replaceOpened())}>
            {t('counts.remove_entry')}
          </Button>
        </Dialog>
      )}
    </div>
  );
}
