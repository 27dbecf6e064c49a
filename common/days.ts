const dayFormats = new Map<string, Intl.DateTimeFormat>();

/** The calendar day, as `YYYY-MM-DD`, on which an instant falls in a time zone. */
export function dayIn(instant: Date, timeZone: string): string {
  let format = dayFormats.get(timeZone);
  if (!format) {
    format = new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
    });
    dayFormats.set(timeZone, format);
  }
  const [month, day, year] = format.format(instant).split('/');
  return `${year}-${month}-${day}`;
}

/** `dd-MM-yyyy`, in every language. A day has no time zone, so it never passes through a Date. */
export function formatDay(day: string): string {
  return day.split('-').reverse().join('-');
}

/** `dd-MM-yyyy h:mm:ss AM`, in every language. */
export function formatInstant(instant: Date, timeZone: string): string {
  const time = instant.toLocaleTimeString('en-US', { timeZone }).replace(/\s/u, ' ');
  return `${formatDay(dayIn(instant, timeZone))} ${time}`;
}
