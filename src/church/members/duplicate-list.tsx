import { CircleCheck, Merge } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import {
  dismissDuplicate,
  listDuplicates,
  type LikelyPair,
  type RollMember,
} from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { describeLikeness, describeMember } from './member-labels.tsx';
import { MergeDialog } from './merge-dialog.tsx';

function MemberSummary({ member }: { member: RollMember }): ReactElement {
  const { pathTo } = useChurch();
  return (
    <div className="py-1">
      <Link to={pathTo(`/roll/${member._id}`)} className="text-base font-medium text-accent">
        {member.name}
      </Link>
      <p className="text-sm text-soft wrap-anywhere">{describeMember(member)}</p>
    </div>
  );
}

export function DuplicateList(): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [merging, setMerging] = useState<LikelyPair>();
  const dismiss = ({ one, other }: LikelyPair): void =>
    runAction(
      { call: dismissDuplicate, params: { id: one._id }, body: { other_id: other._id } },
      t('staff.saved'),
    );
  return (
    <>
      <p className="max-w-3xl text-sm text-soft">{t('roll.duplicates_text')}</p>
      <ResourceList
        label={t('roll.tab.duplicates')}
        call={listDuplicates}
        scope={useChurch().at}
        empty={{
          icon: CircleCheck,
          title: t('roll.no_duplicates'),
          text: t('roll.no_duplicates_text'),
        }}
        columns={[
          {
            title: t('roll.one'),
            card: 'title',
            cell: ({ one }) => <MemberSummary member={one} />,
          },
          {
            title: t('roll.other'),
            card: 'title',
            cell: ({ other }) => <MemberSummary member={other} />,
          },
          { title: t('roll.why'), card: 'under', cell: ({ alike }) => describeLikeness(t, alike) },
          {
            title: t('roll.decide'),
            card: 'under',
            cell: (pair) => (
              <div className="flex flex-wrap gap-2 text-ink max-md:mt-2">
                <Button icon={Merge} onClick={() => setMerging(pair)}>
                  {t('roll.merge')}
                </Button>
                <Button look="quiet" onClick={() => dismiss(pair)}>
                  {t('roll.distinct')}
                </Button>
              </div>
            ),
          },
        ]}
      />
      {merging && (
        <MergeDialog pair={[merging.one, merging.other]} onClose={() => setMerging(undefined)} />
      )}
    </>
  );
}
