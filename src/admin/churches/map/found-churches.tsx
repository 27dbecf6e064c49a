import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listMapNodes, type MapNode } from '#common/churches/api/church-map.ts';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';

interface FoundChurchesProps {
  q: string;
  level?: ChurchLevel;
  limit: number;
  onPick: (church: MapNode) => void;
}

export function FoundChurches({ q, level, limit, onPick }: FoundChurchesProps): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery({
    call: listMapNodes,
    query: { q: useDebounced(q).trim() || undefined, level, limit },
  });
  return (
    <Loaded query={query}>
      {({ data, total }) => (
        <>
          {total > 0 && (
            <Rows>
              {data.map((church) => (
                <Row
                  key={church._id}
                  label={church.name}
                  detail={joinDetails(
                    t(`staff.level.${church.level}`),
                    church.parent_name,
                    church.town,
                    church.code,
                  )}
                  onClick={() => onPick(church)}
                />
              ))}
            </Rows>
          )}
          <output className="text-sm text-soft">
            {total === 0 ? t('churches.none_title') : total > limit && t('churches.more')}
          </output>
        </>
      )}
    </Loaded>
  );
}
