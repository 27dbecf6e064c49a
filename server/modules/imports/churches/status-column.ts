import { foldName } from '#common/fold-name.ts';
import { LANGUAGES } from '#common/languages.ts';
import { translatorFor } from '../../messages/translate.ts';
import { Flaw, type ImportColumn } from '../import-kind.ts';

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
  read: (cell) => (OF_APPLICATIONS.has(foldName(cell)) ? new Flaw('application') : cell),
};
