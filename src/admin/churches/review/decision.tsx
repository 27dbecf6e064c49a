import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import { Button } from '#src/components/button.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useCan } from '#src/staff/use-can.ts';

interface DecisionProps {
  /** The church's or the application's. */
  id: string;
  /** What approving does. */
  text: string;
  approve: () => Promise<Failure | undefined>;
  decline: (reason: string) => Promise<Failure | undefined>;
}

export function Decision({ id, text, approve, decline }: DecisionProps): ReactElement | null {
  const { t } = useTranslation();
  const can = useCan();
  const [asking, setAsking] = useState<'approve' | 'decline'>();
  const close = (): void => setAsking(undefined);
  const closing = async (decided: Promise<Failure | undefined>): Promise<Failure | undefined> => {
    const failure = await decided;
    if (!failure) close();
    return failure;
  };
  const approving = useForm({}, { send: () => closing(approve()) });
  const declining = useForm(
    { reason: '' },
    {
      check: ({ reason }) => ({ reason: requiredProblem(t, reason) }),
      send: ({ reason }) => closing(decline(reason)),
    },
  );
  if (!can('Church:CanApprove', id)) return null;
  return (
    <div className="grid grid-cols-2 gap-2">
      <Button look="danger" onClick={() => setAsking('decline')}>
        {t('approval.decline')}
      </Button>
      <Button look="main" onClick={() => setAsking('approve')}>
        {t('approval.approve')}
      </Button>
      {asking === 'approve' && (
        <FormDialog
          {...approving.frame}
          title={t('approval.approve')}
          text={text}
          action={t('approval.approve')}
          onClose={close}
        />
      )}
      {asking === 'decline' && (
        <FormDialog
          {...declining.frame}
          title={t('approval.decline')}
          look="danger"
          action={t('approval.decline')}
          onClose={close}
        >
          <TextField
            {...declining.field('reason')}
            label={t('church.reason')}
            hint={t('approval.reason_hint')}
            maxLength={MAX_REASON_LENGTH}
          />
        </FormDialog>
      )}
    </div>
  );
}
