import { Pencil, UserPlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import {
  editHousehold,
  getHouseholdPage,
  type HouseholdPage,
} from '#common/members/api/households.ts';
import { editRollMember, type MemberFields, type RollMember } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { HouseholdMembers } from './household-members.tsx';
import { MemberPicker } from './member-picker.tsx';
import { RenameDialog } from './rename-dialog.tsx';

type Step = { to: 'rename' | 'find' } | { to: 'take_from_other' | 'move_out'; member: RollMember };

function HouseholdScreen({ household }: { household: HouseholdPage }): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const navigate = useNavigate();
  const report = useReportFailure();
  const saved = useSaved();
  const [step, setStep] = useState<Step>();
  const close = (): void => setStep(undefined);
  const { _id: id, name, members, version } = household;

  function move(member: RollMember, where: Partial<MemberFields>): void {
    close();
    const body = { ...where, version: member.version };
    report(
      runMutation({ call: editRollMember, params: { id: member._id }, body }, async () => {
        // A household goes with its last member.
        if (members.every(({ _id }) => _id === member._id))
          await navigate(pathTo('/roll/households'), { replace: true });
        saved();
      }),
    );
  }

  return (
    <>
      {church.permissions.manage_roll && (
        <div className="flex flex-wrap gap-2 text-sm max-sm:*:grow">
          <Button icon={UserPlus} onClick={() => setStep({ to: 'find' })}>
            {t('households.move_in')}
          </Button>
          <Button icon={Pencil} onClick={() => setStep({ to: 'rename' })}>
            {t('households.rename')}
          </Button>
        </div>
      )}
      <HouseholdMembers
        household={household}
        onMoveOut={(member) => setStep({ to: 'move_out', member })}
      />
      {step?.to === 'rename' && (
        <RenameDialog
          name={name}
          rename={(typed, then) =>
            runMutation(
              { call: editHousehold, params: { id }, body: { name: typed, version } },
              then,
            )
          }
          onClose={close}
        />
      )}
      {step?.to === 'find' && (
        <MemberPicker
          title={t('households.move_in')}
          text={t('households.move_in_text', { household: name })}
          canChoose={(member) => member.household_id !== id}
          onChoose={(member) =>
            member.household_id === null
              ? move(member, { household_id: id })
              : setStep({ to: 'take_from_other', member })
          }
          onClose={close}
        />
      )}
      {step?.to === 'take_from_other' && (
        <Confirm
          title={step.member.name}
          text={t('households.leaves_other', { household: step.member.household })}
          action={t('households.move_here')}
          look="main"
          onConfirm={() => move(step.member, { household_id: id })}
          onClose={close}
        />
      )}
      {step?.to === 'move_out' && (
        <Dialog
          title={t('households.move_out', { name: step.member.name })}
          dismiss="back"
          onClose={close}
        >
          <p className="text-soft">{t('households.move_out_text')}</p>
          {members.length > 1 && (
            <Button onClick={() => move(step.member, { household: name, new_household: true })}>
              {t('households.into_new')}
            </Button>
          )}
          <Button onClick={() => move(step.member, { household_id: null })}>
            {t('households.into_none')}
          </Button>
        </Dialog>
      )}
    </>
  );
}

export function HouseholdDetailsPage(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const query = useStaffQuery({ call: getHouseholdPage, params: { id: useParams().id ?? '' } });
  return (
    <RecordPage
      query={query}
      titleOf={(household) => household.name}
      up={{ to: pathTo('/roll/households'), label: t('roll.tab.households') }}
    >
      {(household) => <HouseholdScreen key={household._id} household={household} />}
    </RecordPage>
  );
}
