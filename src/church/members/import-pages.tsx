import { BookUser, Merge } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { SEXES } from '#common/events/kinds.ts';
import { formatBirth, ROLL_STATUSES } from '#common/members/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { ROLL_UPLOADS } from '#src/staff/imports/import-calls.ts';
import type { ValueLabeller } from '#src/staff/imports/import-findings.tsx';
import { ReviewImport } from '#src/staff/imports/review-import.tsx';
import { StartImport } from '#src/staff/imports/start-import.tsx';

export function ImportRoll(): ReactElement {
  const { t } = useTranslation();
  return (
    <StartImport uploads={ROLL_UPLOADS} at={useChurch().at}>
      <p>{t('roll.import_text')}</p>
    </StartImport>
  );
}

export function RollImportPage(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const wordValue: ValueLabeller = (column, value) => {
    const sex = column === 'sex' && SEXES.find((each) => each === value);
    const status =
      (column === 'status' || column === 'deceased') &&
      ROLL_STATUSES.find((each) => each === value);
    if (sex) return t(`roll.sex.${sex}`);
    if (status) return t(`roll.status.${status}`);
    if (column === 'household_role')
      return t(value === 'adult' ? 'importer.role.adult' : 'importer.role.child');
    return column === 'born_on' ? formatBirth(value) : undefined;
  };
  return (
    <ReviewImport
      uploads={ROLL_UPLOADS}
      cautionText={t('roll.import_cautions')}
      id={useParams().id ?? ''}
      startPath={pathTo('/roll/import')}
      wordValue={wordValue}
      pathOfMember={(id) => pathTo(`/roll/${id}`)}
    >
      <Rows>
        <Row icon={BookUser} label={t('roll.tab.roll')} to={pathTo('/roll')} />
        <Row icon={Merge} label={t('roll.tab.duplicates')} to={pathTo('/roll/duplicates')} />
      </Rows>
    </ReviewImport>
  );
}
