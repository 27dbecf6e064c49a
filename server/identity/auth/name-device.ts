type Patterns = [name: string, pattern: RegExp][];

// In order: most browsers also claim to be those listed after them.
const BROWSERS: Patterns = [
  ['Edge', /Edg/u],
  ['Opera', /OPR\/|Opera/u],
  ['Samsung Internet', /SamsungBrowser/u],
  ['Firefox', /Firefox|FxiOS/u],
  ['Chrome', /Chrom|CriOS/u],
  ['Safari', /Safari/u],
];
const SYSTEMS: Patterns = [
  ['Android', /Android/u],
  ['iPhone', /iPhone/u],
  ['iPad', /iPad/u],
  ['Windows', /Windows/u],
  ['Mac', /Macintosh/u],
  ['Linux', /Linux/u],
];

/** Enough for someone to tell their devices apart. The header itself is not kept. */
export function nameDevice(userAgent = ''): { browser: string | null; system: string | null } {
  const first = (patterns: Patterns): string | null =>
    patterns.find(([, pattern]) => pattern.test(userAgent))?.[0] ?? null;
  return { browser: first(BROWSERS), system: first(SYSTEMS) };
}
