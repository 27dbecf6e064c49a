/** `HH:mm` as `h:mm AM`, in every language. */
export function formatClock(time: string): string {
  const hour = Number(time.slice(0, 2));
  return `${hour % 12 || 12}${time.slice(2, 5)}\u00A0${hour < 12 ? 'AM' : 'PM'}`;
}
