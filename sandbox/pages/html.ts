/** Markup that is already safe. Anything else that goes into a page is escaped. */
export interface Html {
  markup: string;
}

type Piece = Html | Html[] | string | number | false | null | undefined;

function markupOf(piece: Piece): string {
  if (piece === false || piece === null || piece === undefined) return '';
  if (Array.isArray(piece)) return piece.map((each) => each.markup).join('');
  if (typeof piece === 'object') return piece.markup;
  return String(piece).replace(/[&<>"']/gu, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...pieces: Piece[]): Html {
  return { markup: strings.map((text, index) => text + markupOf(pieces[index])).join('') };
}

export function money(subunits: number, currency: string): string {
  return `${currency} ${(subunits / 100).toLocaleString('en-US', { minimumFractionDigits: 2 })}`;
}

export function timeOf(instant: string): string {
  return `${instant.slice(11, 19)} UTC`;
}
