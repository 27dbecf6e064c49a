import { normalizeChurchCode } from '#common/churches/church-levels.ts';

// The app keeps the server's rendering of a church's form, and the service worker opens it.

export const FORM_CACHE = 'offertory-forms';
/** Marks the server's rendering of the form, as opposed to the app's shell or a captive portal's page. */
export const FORM_HEADER = 'offertory-form';

/** With no code, the key of the form that was last opened. */
export function formKey(code: string): string {
  return `/give?church=${encodeURIComponent(normalizeChurchCode(code))}`;
}
