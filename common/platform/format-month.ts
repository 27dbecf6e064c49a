const formats = new Map<string, Intl.DateTimeFormat>();

/** A month, from `YYYY-MM`. `narrow` is its initial, `name` its whole name, and `long` adds its year. */
export function formatMonth(
  month: string,
  language: string,
  length: 'narrow' | 'short' | 'name' | 'long',
): string {
  const key = language + length;
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat(language === 'pt' ? 'pt-PT' : language, {
      month: length === 'name' ? 'long' : length,
      year: length === 'long' ? 'numeric' : undefined,
      timeZone: 'UTC',
    });
  formats.set(key, format);
  return format.format(new Date(`${month.slice(0, 7)}-01`));
}
