import { addDays } from '#common/platform/days.ts';
import type { ShownEvent } from './api/events.ts';

const MAX_LINE_BYTES = 75;

const escaped = (text: string): string =>
  text.replace(/[\\;,]/gu, '\\$&').replace(/\r\n?|\n/gu, '\\n');
const compact = (dayOrInstant: string): string => dayOrInstant.replace(/[-:]|\.\d+/gu, '');

/** A long line goes on after a space, and is never cut inside a letter. */
function fold(line: string): string {
  const parts: string[] = [];
  let part = '';
  for (const letter of line) {
    if (new TextEncoder().encode(part + letter).length > MAX_LINE_BYTES) {
      parts.push(part);
      part = ' ';
    }
    part += letter;
  }
  return [...parts, part].join('\r\n');
}

/** An iCalendar file (RFC 5545) with the event as whole days, which no time zone can shift. */
export function calendarOf(
  event: Pick<ShownEvent, '_id' | 'name' | 'description' | 'place' | 'start_day' | 'end_day'>,
  url: string,
  now: Date,
): string {
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Offertory//Events//EN',
    'BEGIN:VEVENT',
    `UID:${event._id}`,
    `DTSTAMP:${compact(now.toISOString())}`,
    `DTSTART;VALUE=DATE:${compact(event.start_day)}`,
    `DTEND;VALUE=DATE:${compact(addDays(event.end_day, 1))}`,
    `SUMMARY:${escaped(event.name)}`,
    `LOCATION:${escaped(event.place)}`,
    `DESCRIPTION:${escaped([event.description, url].filter(Boolean).join('\n\n'))}`,
    `URL:${url}`,
    'END:VEVENT',
    'END:VCALENDAR',
  ];
  return `${lines.map(fold).join('\r\n')}\r\n`;
}
