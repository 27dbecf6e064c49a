import { ArrowRight, FolderInput, List, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { MapEntry } from '#common/churches/api/church-map.ts';
import { levelBelow } from '#common/churches/church-levels.ts';
import { formatAncestors } from '#src/admin/churches/review/church-labels.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { useCan } from '#src/staff/use-can.ts';
import {
  AddChurchDialog,
  MoveChurchDialog,
  RemoveChurchDialog,
  RenameChurchDialog,
} from './map-dialogs.tsx';

type Task = 'add' | 'rename' | 'move' | 'remove';

/** The church that is chosen in the tree, and what can be done with it. */
export function ChurchPanel({
  church,
  onSelect,
}: {
  church: MapEntry;
  onSelect: (id: string) => void;
}): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  // A dialog keeps the church as it was when it opened, so that another admin's edit is noticed.
  const [doing, setDoing] = useState<{ task: Task; church: MapEntry }>();
  const { _id: id, name, level, status, code, town, ancestors, child_count: children } = church;
  const below = levelBelow(level);
  const start = (task: Task) => (): void => setDoing({ task, church });
  const dialog = { church: doing?.church ?? church, onClose: () => setDoing(undefined) };
  return (
    <>
      <Panel title={name}>
        <Facts
          rows={[
            [
              t('history.status'),
              <Badge key="status" status={status} label={t(`approval.status.${status}`)} />,
            ],
            [t('onboarding.level'), t(`staff.level.${level}`)],
            [t('home.church.code'), code],
            [t('onboarding.under'), formatAncestors(ancestors)],
            [t('onboarding.town'), town],
          ]}
        />
        <div className="grid gap-2 text-sm sm:grid-cols-2">
          {below && can('Church:CanCreate') && (
            <Button icon={Plus} onClick={start('add')}>
              {t(`tree.add.${below}`)}
            </Button>
          )}
          {can('Church:CanUpdate', id) && (
            <Button icon={Pencil} onClick={start('rename')}>
              {t('tree.rename')}
            </Button>
          )}
          {level !== 'hq' && can('Church:CanMove', id) && (
            <Button icon={FolderInput} onClick={start('move')}>
              {t('tree.move')}
            </Button>
          )}
          {can('Church:CanDelete', id) && (
            <Button icon={Trash2} look="danger" onClick={start('remove')}>
              {t('methods.remove')}
            </Button>
          )}
        </div>
      </Panel>
      <Rows>
        <Row icon={ArrowRight} label={t('tree.open_profile')} to={`/admin/churches/${id}`} />
        {children > 0 && (
          <Row icon={List} label={t('tree.list_under')} to={`/admin/churches?under=${id}`} />
        )}
      </Rows>
      {doing?.task === 'add' && (
        <AddChurchDialog parent={church} onAdded={onSelect} onClose={dialog.onClose} />
      )}
      {doing?.task === 'rename' && <RenameChurchDialog {...dialog} />}
      {doing?.task === 'move' && <MoveChurchDialog {...dialog} />}
      {doing?.task === 'remove' && (
        <RemoveChurchDialog
          {...dialog}
          church={church}
          onRemoved={() => onSelect(church.parent_id ?? '')}
        />
      )}
    </>
  );
}
