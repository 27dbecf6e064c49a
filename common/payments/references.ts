/** The gateway knows an attempt by its payment's reference, a hyphen and a number. Fewer characters would match by chance. */
const REFERENCE_START = /^([\dA-Z]{4,})(?:-\d*)?$/u;

/** The start of a reference, if a search may be one. */
export function referenceStart(q: string): string | undefined {
  return REFERENCE_START.exec(q.toUpperCase())?.[1];
}
