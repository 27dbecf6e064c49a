import { Check, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  addGroupMembers,
  listGroupCandidates,
  type Group,
  type GroupPerson,
} from '#common/members/api/groups.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { joinDetails } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';

const SHOWN = 6;

/** Adds people one tap at a time, and stays open for the next. */
export function AddPeopleDialog({
  group,
  onClose,
}: {
  group: Group;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [typed, setTyped] = useState('');
  const [added, setAdded] = useState<GroupPerson[]>([]);
  const q = useDebounced(typed.trim());
  const params = { id: group._id };
  const query = useStaffQuery(
    q ? { call: listGroupCandidates, params, query: { q, limit: SHOWN } } : null,
  );
  const add = (person: GroupPerson): void =>
    report(
      runMutation({ call: addGroupMembers, params, body: { person_ids: [person._id] } }, () => {
        setAdded((earlier) => [...earlier.filter(({ _id }) => _id !== person._id), person]);
      }),
    );
  return (
    <Dialog title={t('outreach.groups.add_people')} onClose={onClose}>
      <div className="flex">
        <SearchField label={t('outreach.groups.find_people')} value={typed} onChange={setTyped} />
      </div>
      {group.church && (
        <p className="text-sm text-soft">
          {t('outreach.groups.only_of', { church: group.church.name })}
        </p>
      )}
      {q && (
        <Loaded query={query}>
          {({ data, total }) => (
            <>
              {data.length > 0 && (
                <Rows>
                  {data.map((person) => (
                    <Row
                      key={person._id}
                      label={person.name}
                      detail={joinDetails(person.church_name, person.phone)}
                      end={<Plus className="size-5 shrink-0 text-accent" />}
                      onClick={() => add(person)}
                    />
                  ))}
                </Rows>
              )}
              {(total === 0 || total > SHOWN) && (
                <p className="text-sm text-soft">
                  {t(total === 0 ? 'outreach.groups.nobody_found' : 'outreach.groups.more_found')}
                </p>
              )}
            </>
          )}
        </Loaded>
      )}
      <div aria-live="polite" className="empty:hidden">
        {added.length > 0 && (
          <Notice tone="good" icon={Check}>
            {t('outreach.groups.added', { names: added.map(({ name }) => name).join(', ') })}
          </Notice>
        )}
      </div>
      <Button onClick={onClose}>{t('outreach.done')}</Button>
    </Dialog>
  );
}
