import type { TFunction } from 'i18next';
import type { ChurchName } from '#common/churches/api/church-fields.ts';
import { CHURCH_LEVELS, type ChurchLevel } from '#common/churches/church-levels.ts';
import type { Choice } from '#src/components/choice-field.tsx';
import { choicesOf } from '#src/staff/choices.ts';

export function formatAncestors(ancestors: ChurchName[]): string {
  return ancestors.map(({ name }) => name).join(' › ');
}

export function levelChoices(t: TFunction): Choice<ChurchLevel>[] {
  return choicesOf(CHURCH_LEVELS, (value) => t(`staff.level.${value}`));
}
