import type { Language } from '#common/platform/languages.ts';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';

const FILES = import.meta.glob<Record<string, unknown>>('./texts/admin-*.ts', {
  import: 'default',
});
const adminTexts = (language: Language): ReturnType<(typeof FILES)[string]> | undefined =>
  FILES[`./texts/admin-${language}.ts`]?.();

/** Loads the `*.admin.json` texts, which only an admin downloads, and those of all staff. */
export async function loadAdminTexts(): Promise<void> {
  await Promise.all([loadStaffTexts(), loadMoreTexts(adminTexts)]);
}
