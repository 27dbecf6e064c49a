import { BadgeCheck, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { confirmRunItems, rejectRunItems } from '#common/churches/api/church-runs.ts';
import { Button } from '#src/components/button.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ActionDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useSaved } from '#src/staff/mutation-feedback.ts';

type Decision = 'confirm' | 'reject';

interface HeldActionsProps {
  runId: string;
  ids: string[];
}

function DecisionDialog({
  runId,
  ids,
  decision,
  onClose,
}: HeldActionsProps & { decision: Decision; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t(`tree.held.${decision}.after`));
  const send = (): Promise<Failure | undefined> =>
    runMutation(
      {
        call: { confirm: confirmRunItems, reject: rejectRunItems }[decision],
        params: { id: runId },
        body: { ids },
      },
      saved,
    );
  const action = t(`tree.held.${decision}.action`);
  return (
    <ActionDialog
      send={send}
      title={action}
      text={t(`tree.held.${decision}.text`, { total: formatCount(ids.length) })}
      action={action}
      onClose={onClose}
    />
  );
}

/** What a person can do with the held churches that they have ticked. */
export function HeldActions(chosen: HeldActionsProps): ReactElement {
  const { t } = useTranslation();
  const [decision, setDecision] = useState<Decision>();
  return (
    <>
      <Button icon={X} onClick={() => setDecision('reject')}>
        {t('tree.held.reject.action')}
      </Button>
      <Button icon={BadgeCheck} onClick={() => setDecision('confirm')}>
        {t('tree.held.confirm.action')}
      </Button>
      {decision && (
        <DecisionDialog {...chosen} decision={decision} onClose={() => setDecision(undefined)} />
      )}
    </>
  );
}
