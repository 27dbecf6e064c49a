/** A command-line option that must be a number above zero. */
export function readNumber(name: string, text: string, kind: 'whole' | 'any' = 'whole'): number {
  const value = Number(text);
  if (value > 0 && (kind === 'any' ? Number.isFinite(value) : Number.isInteger(value)))
    return value;
  throw new Error(`--${name} must be a ${kind === 'whole' ? 'whole ' : ''}number above zero`);
}
