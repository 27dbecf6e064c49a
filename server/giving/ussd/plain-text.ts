import { MAX_USSD_LENGTH } from '#common/giving/ussd.ts';
import { toSmsText } from '#common/messaging/sms.ts';
import { toPlainLetters } from '#common/platform/fold-name.ts';

const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', Ä: 'Ae', Ö: 'Oe', Ü: 'Ue' };
const LONGEST_NAME = 60;
const SHORTEST_NAME = 10;

/** What ASCII and the GSM alphabet share, which every handset shows, at one place a character. */
function toPlain(text: string): string {
  const spelled = text.normalize('NFC').replace(/[äöüÄÖÜ]/gu, (letter) => UMLAUTS[letter] ?? '');
  return toPlainLetters(toSmsText(spelled))
    .replace(/[^\n -~]/gu, '')
    .replace(/ {2,}/gu, ' ');
}

/** The first of these names that still says something on such a screen. */
export function plainName(...names: string[]): string {
  const plain = names.map((name) => toPlain(name.replace(/\s/gu, ' ')).trim());
  return plain.find((name) => /\w/u.test(name)) ?? '?';
}

/** Cuts from the middle, since names that begin alike differ at the end. */
export function shorten(name: string, room: number): string {
  if (name.length <= room) return name;
  const tail = Math.floor((room - 2) / 3);
  return `${name.slice(0, room - 2 - tail).trimEnd()}..${name.slice(-tail).trimStart()}`;
}

type Lines = (string | false | undefined)[];
export type Layout = (cut: (name: string) => string) => Lines;

function joined(lines: Lines): string {
  return toPlain(lines.filter(Boolean).join('\n'));
}

/** The first layout that fits a screen, with its names cut no more than it takes. */
export function fitScreen(...layouts: Layout[]): string {
  for (const layout of layouts) {
    const least = layout === layouts.at(-1) ? SHORTEST_NAME : 2 * SHORTEST_NAME;
    for (let room = LONGEST_NAME; room >= least; room -= 1) {
      const screen = joined(layout((name) => shorten(name, room)));
      if (screen.length <= MAX_USSD_LENGTH) return screen;
    }
  }
  throw new RangeError('A USSD screen does not fit');
}
