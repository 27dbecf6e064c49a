import type { Language } from '#common/platform/languages.ts';
import { loadMoreTexts } from '#src/lib/i18n.ts';

const FILES = import.meta.glob<Record<string, unknown>>('./texts/staff-*.ts', {
  import: 'default',
});
const staffTexts = (language: Language): ReturnType<(typeof FILES)[string]> | undefined =>
  FILES[`./texts/staff-${language}.ts`]?.();

/** Loads the `*.staff.json` texts, which a member never downloads. */
export function loadStaffTexts(): Promise<void> {
  return loadMoreTexts(staffTexts);
}
