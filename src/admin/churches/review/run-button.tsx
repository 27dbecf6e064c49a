import { BadgeCheck, Send, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { previewRun, startRun } from '#common/churches/api/church-runs.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { formatCount } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

interface RunButtonProps {
  label: string;
  order: CallInput<typeof startRun>['body'];
}

function RunDialog({
  order,
  onClose,
}: Pick<RunButtonProps, 'order'> & { onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { action } = order;
  const query = useStaffQuery({ call: previewRun, body: order });
  const form = useForm(
    {},
    {
      send: () =>
        runMutation({ call: startRun, body: order }, ({ _id }) => {
          onClose();
          return navigate(`/admin/churches/bulk/${_id}`);
        }),
    },
  );
  return (
    <Dialog title={t(`tree.action.${action}`)} dismiss="back" onClose={onClose}>
      <p className="text-soft">{t(`tree.action_text.${action}`)}</p>
      <Loaded query={query}>
        {({ ready, applications, left_out: leftOut }) => (
          <>
            <Facts
              rows={[
                [t('tree.ready_count'), formatCount(ready)],
                [t('tree.left_out'), leftOut > 0 && formatCount(leftOut)],
              ]}
            />
            {applications > 0 && (
              <Notice tone="waiting" icon={TriangleAlert}>
                {t('tree.with_applications', { total: formatCount(applications) })}
              </Notice>
            )}
            {ready > 0 ? (
              <Form {...form.frame} action={t(`tree.action.${action}`)} />
            ) : (
              <p>{t('errors.nothing_to_do')}</p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** Says how many churches a run would take, starts it, and leads to its progress. */
export function RunButton({ label, order }: RunButtonProps): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button icon={order.action === 'approve' ? BadgeCheck : Send} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && <RunDialog order={order} onClose={() => setAsking(false)} />}
    </>
  );
}
