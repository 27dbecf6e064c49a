/** With en-US digits, in every language. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** `12 / 3,000`, or just the part if there is no whole. */
export function formatShare(part: number, whole: number | null): string {
  return (whole === null ? [part] : [part, whole]).map(formatCount).join(' / ');
}
