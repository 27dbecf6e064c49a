import { foldName } from '#common/platform/fold-name.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { CellProblem, type ImportColumn } from '../core/import-kind.ts';

const OF_APPLICATIONS = new Set(
  (['pending', 'declined'] as const)
    .flatMap((status) => [
      status,
      ...LANGUAGES.map((language) => translatorFor(language)(`approval.status.${status}`)),
    ])
    .map(foldName),
);

/** The export of churches also lists applications, which only an approval may make churches. No status is stored. */
export const statusColumn: ImportColumn = {
  aliases: [],
  read: (cell) => (OF_APPLICATIONS.has(foldName(cell)) ? new CellProblem('application') : cell),
};
