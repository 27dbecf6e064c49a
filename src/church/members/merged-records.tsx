import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  undoRollMerge,
  type MemberDetails,
  type RollMemberPage,
} from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { describeMember } from './member-labels.tsx';

export function MergedRecords({ member }: { member: RollMemberPage }): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [open, setOpen] = useState<MemberDetails>();
  const mayChange = useChurch().church.permissions.manage_roll && !member.transferred_to;
  const undo = ({ _id: other_id, name }: MemberDetails): void =>
    runAction(
      { call: undoRollMerge, params: { id: member._id, other_id } },
      t('roll.unmerged', { name }),
    );
  return (
    <>
      <Rows title={t('roll.merged_records')}>
        {member.merged.map((record) => (
          <Row
            key={record._id}
            label={record.name}
            detail={describeMember(record)}
            end={
              mayChange &&
              record.can_undo && (
                <Button
                  look="quiet"
                  className="-mr-2 shrink-0 px-2! text-sm"
                  onClick={() => setOpen(record)}
                >
                  {t('roll.unmerge')}
                </Button>
              )
            }
          />
        ))}
      </Rows>
      {open && (
        <Confirm
          title={open.name}
          text={t('roll.unmerge_text', { name: member.name })}
          action={t('roll.unmerge')}
          look="main"
          onConfirm={() => undo(open)}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
