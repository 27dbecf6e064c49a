import { Check, Clock, Send } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  confirmRemittance,
  declineRemittance,
  listRemittances,
  withdrawRemittance,
  type ShownRemittance,
} from '#common/books/api/remittances.ts';
import { REMITTANCE_STATUSES, type RemittanceStatus } from '#common/books/returns/figures.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { namedChoices } from '#src/staff/choices.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ReasonDialog } from '#src/staff/reason-dialog.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { RemitButton } from './remit-button.tsx';

function RemittanceBadge({ status }: { status: RemittanceStatus }): ReactElement {
  const { t } = useTranslation();
  return <Badge status={status} label={t(`returns.remittance_status.${status}`)} />;
}

function RemittanceDialog({
  remittance,
  onClose,
}: {
  remittance: ShownRemittance;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [undoing, setUndoing] = useState<'decline' | 'withdraw'>();
  const {
    _id: id,
    may,
    church,
    receiver,
    decided_by: decidedBy,
    decided_at: decidedAt,
  } = remittance;
  const amount = formatMoney(remittance.amount_minor, remittance.currency);
  const confirm = (): void =>
    runAction({ call: confirmRemittance, params: { id } }, t('returns.confirmed_toast'), onClose);
  if (undoing) {
    return (
      <ReasonDialog
        title={t(`returns.undo.${undoing}`)}
        text={t('returns.undo_text', { amount, church: church.name })}
        send={(reason, then) =>
          runMutation(
            {
              call: undoing === 'decline' ? declineRemittance : withdrawRemittance,
              params: { id },
              body: { reason },
            },
            then,
          )
        }
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={amount} dismiss="close" onClose={onClose}>
      <Facts
        rows={[
          [t('history.status'), <RemittanceBadge key="status" status={remittance.status} />],
          [t('staff.level.assembly'), church.name],
          [t('returns.receiver'), receiver.name],
          [t('gift.date'), formatDay(remittance.day)],
          [t('gift.method'), t(`returns.method.${remittance.method}`)],
          [t('gift.reference'), remittance.reference],
          [t('returns.recorded_by'), remittance.recorded_by],
          [t('returns.decided_by'), decidedAt && `${decidedBy}, ${formatTime(decidedAt)}`],
          [t('church.reason'), remittance.reason],
        ]}
      />
      {remittance.status === 'pending' && !may.confirm && (
        <Notice tone="neutral" icon={Clock}>
          {may.decline
            ? t('errors.own_remittance')
            : t('returns.waiting_for', { church: receiver.name })}
        </Notice>
      )}
      {may.confirm && (
        <Button look="main" icon={Check} onClick={confirm}>
          {t('returns.confirm')}
        </Button>
      )}
      {(['decline', 'withdraw'] as const).map(
        (what) =>
          may[what] && (
            <Button key={what} look="danger" onClick={() => setUndoing(what)}>
              {t(`returns.undo.${what}`)}
            </Button>
          ),
      )}
    </Dialog>
  );
}

export function RemittancesPage(): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const [opened, setOpened] = useState<ShownRemittance>();
  const isAssembly = church.level === 'assembly';
  const receivers = [...church.ancestors, ...(isAssembly ? [] : [church])].reverse();
  const opener = (row: ShownRemittance, name: string): ReactElement => (
    <RowButton onClick={() => setOpened(row)}>{name}</RowButton>
  );
  return (
    <>
      <ResourceList
        label={t('returns.tab.remittances')}
        call={listRemittances}
        scope={at}
        searchLabel={t('history.search')}
        filters={[
          statusFilter(t, REMITTANCE_STATUSES, (value) => t(`returns.remittance_status.${value}`)),
          {
            name: 'receiver_id',
            label: t('returns.receiver'),
            choices: namedChoices(receivers),
          },
          'days',
        ]}
        actions={<RemitButton />}
        empty={{
          icon: Send,
          title: t('returns.no_remittances'),
          text: t('returns.no_remittances_text'),
        }}
        columns={[
          !isAssembly && {
            title: t('staff.level.assembly'),
            card: 'title',
            cell: (row) => opener(row, row.church.name),
          },
          {
            title: t('returns.receiver'),
            card: isAssembly ? 'title' : 'under',
            cell: (row) => (isAssembly ? opener(row, row.receiver.name) : row.receiver.name),
          },
          { title: t('gift.date'), card: 'under', cell: (row) => formatDay(row.day) },
          {
            title: t('gift.method'),
            card: 'hidden',
            cell: (row) => t(`returns.method.${row.method}`),
          },
          { title: t('gift.reference'), card: 'hidden', cell: (row) => row.reference },
          { title: t('give.amount'), amount: (row) => formatMoney(row.amount_minor, row.currency) },
          { status: (row) => <RemittanceBadge status={row.status} /> },
        ]}
      />
      {opened && <RemittanceDialog remittance={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
