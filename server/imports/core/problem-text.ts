import type { ImportProblem } from '#common/imports/api/imports.ts';
import type { Translate } from '#server/platform/i18n/translate.ts';

export function problemText(
  t: Translate,
  { column, cause, other, left_out }: ImportProblem,
): { column: string; cause: string } {
  return {
    column: column ? t(`importer.column.${column}`) : '',
    cause: `${t(`importer.cause.${cause}`, { other })}${left_out ? ` ${t('importer.left_out')}` : ''}`,
  };
}
