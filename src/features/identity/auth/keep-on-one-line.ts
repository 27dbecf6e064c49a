/** Keeps a masked number such as `055 ••• 987` on one line of a sentence. */
export function keepOnOneLine(masked = ''): string {
  return masked.replaceAll(' ', '\u00A0');
}
