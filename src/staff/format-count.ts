/** With en-US digits, in every language. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
