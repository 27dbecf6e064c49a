import { DAY_MS } from './durations.ts';

/** To make a format costs many times what it does to use one, so each zone's is kept. */
function inZones(options: Intl.DateTimeFormatOptions): (instant: Date, timeZone: string) => string {
  const formats = new Map<string, Intl.DateTimeFormat>();
  return (instant, timeZone) => {
    let format = formats.get(timeZone);
    if (!format) {
      format = new Intl.DateTimeFormat('en-US', { ...options, timeZone });
      formats.set(timeZone, format);
    }
    return format.format(instant);
  };
}

const dateIn = /* @__PURE__ */ inZones({ year: 'numeric', month: '2-digit', day: '2-digit' });
const timeIn = /* @__PURE__ */ inZones({ hour: 'numeric', minute: 'numeric', second: 'numeric' });

/** The calendar day, as `YYYY-MM-DD`, on which an instant falls in a time zone. */
export function dayIn(instant: Date, timeZone: string): string {
  const [month, day, year] = dateIn(instant, timeZone).split('/');
  return `${year}-${month}-${day}`;
}

/** `dd-MM-yyyy`, in every language. A day has no time zone, so it never passes through a Date. */
export function formatDay(day: string): string {
  return day.split('-').reverse().join('-');
}

/** `dd-MM-yyyy h:mm:ss AM`, in every language. */
export function formatInstant(instant: Date, timeZone: string): string {
  const time = timeIn(instant, timeZone).replace(/\s/u, ' ');
  return `${formatDay(dayIn(instant, timeZone))} ${time}`;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** The same day of a later month, or that month's last day if it is too short. */
export function addMonths(day: string, months: number): string {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
  const lastDate = new Date(Date.UTC(year, month + months, 0)).getUTCDate();
  const moved = new Date(Date.UTC(year, month - 1 + months, Math.min(date, lastDate)));
  return moved.toISOString().slice(0, 10);
}

export function isTimeZone(name: string): boolean {
  try {
    return new Date().toLocaleString('en-US', { timeZone: name }) !== '';
  } catch {
    return false;
  }
}
