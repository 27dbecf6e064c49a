import { BadgeCheck, Network } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { CHURCH_LEVELS } from '#common/churches/church-levels.ts';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { CHURCH_UPLOADS } from '#src/staff/imports/import-calls.ts';
import type { ValueLabeller } from '#src/staff/imports/import-findings.tsx';
import { ReviewImport } from '#src/staff/imports/review-import.tsx';
import { StartImport } from '#src/staff/imports/start-import.tsx';
import { MapTabs } from './map-page.tsx';

export function ImportChurchesPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <Page title={t('tree.import')} wide>
      <MapTabs />
      <StartImport uploads={CHURCH_UPLOADS}>
        <p>{t('tree.import_text')}</p>
      </StartImport>
    </Page>
  );
}

export function ChurchImportPage(): ReactElement {
  const { t } = useTranslation();
  const wordValue: ValueLabeller = (column, value) => {
    const level = column === 'level' && CHURCH_LEVELS.find((each) => each === value);
    return level ? t(`staff.level.${level}`) : undefined;
  };
  return (
    <ReviewImport
      uploads={CHURCH_UPLOADS}
      cautionText={t('importer.cautions_text')}
      id={useParams().id ?? ''}
      startPath="/admin/church-map/import"
      wordValue={wordValue}
    >
      <Rows>
        <Row
          icon={BadgeCheck}
          label={t('tree.next_approve')}
          detail={t('tree.next_approve_text')}
          to="/admin/churches?stage=ready"
        />
        <Row icon={Network} label={t('console.menu.church_map')} to="/admin/church-map" />
      </Rows>
    </ReviewImport>
  );
}
