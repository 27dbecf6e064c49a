import { useState, type ReactElement } from 'react';
import { listRoll, type RollMember } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Row } from '#src/components/rows.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';
import { describeMember } from './member-labels.tsx';
import { MOST_FOUND, SearchDialog } from './search-dialog.tsx';

interface MemberPickerProps {
  title: string;
  text: string;
  canChoose: (member: RollMember) => boolean;
  onChoose: (member: RollMember) => void;
  onClose: () => void;
}

export function MemberPicker({ canChoose, onChoose, ...dialog }: MemberPickerProps): ReactElement {
  const [typed, setTyped] = useState('');
  const query = useStaffQuery({
    call: listRoll,
    query: { ...useChurch().at, q: useDebounced(typed).trim(), limit: MOST_FOUND },
  });
  return (
    <SearchDialog
      {...dialog}
      typed={typed}
      query={query}
      onType={setTyped}
      rowsOf={(found) =>
        found
          .filter((member) => member.transferred_to === null && canChoose(member))
          .map((member) => (
            <Row
              key={member._id}
              label={member.name}
              detail={describeMember(member)}
              onClick={() => onChoose(member)}
            />
          ))
      }
    />
  );
}
