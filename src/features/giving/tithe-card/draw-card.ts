import type { TitheCard } from '#common/giving/api/tithe-card.ts';
import { churchNamesOf } from '#common/giving/tithe-card.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';

interface CardWords {
  title: string;
  holder: string;
  /** When it was true. */
  foot: string;
  language: string;
}

type Pen = CanvasRenderingContext2D;

const [SIDE, EDGE, GAP, CELL_HEIGHT, GRID_TOP] = [1080, 64, 18, 170, 420];
const CELL_WIDTH = (SIDE - 2 * EDGE - 3 * GAP) / 4;
/** The light skin's, whichever the app has: a picture is read on other people's phones. */
const INK = {
  page: '#faf7f2',
  well: '#f1ece3',
  soft: '#665e52',
  accent: '#0f6b57',
  deep: '#0b5545',
  wash: '#d5ece4',
};

/** Long text is made smaller until it fits. */
function write(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  look: { size: number; colour: string; room: number; bold?: boolean },
): void {
  const fontOf = (size: number): string =>
    `${look.bold ? 700 : 400} ${size}px system-ui, sans-serif`;
  pen.font = fontOf(look.size);
  pen.font = fontOf(look.size * Math.min(1, look.room / pen.measureText(text).width));
  pen.fillStyle = look.colour;
  pen.fillText(text, x, y);
}

function drawMonths(pen: Pen, { months, currency }: TitheCard, language: string): void {
  pen.textAlign = 'center';
  for (const [index, { month, amount_minor: amountMinor }] of months.entries()) {
    const left = EDGE + (index % 4) * (CELL_WIDTH + GAP);
    const top = GRID_TOP + Math.floor(index / 4) * (CELL_HEIGHT + GAP);
    const isGiven = amountMinor > 0;
    pen.fillStyle = isGiven ? INK.wash : INK.well;
    pen.beginPath();
    pen.roundRect(left, top, CELL_WIDTH, CELL_HEIGHT, 24);
    pen.fill();
    const look = { colour: isGiven ? INK.accent : INK.soft, room: CELL_WIDTH - 24 };
    const middle = left + CELL_WIDTH / 2;
    write(pen, formatMonth(month, language, 'name'), middle, top + 64, { ...look, size: 32 });
    const amount = isGiven ? formatAmount(amountMinor, currency) : '–';
    write(pen, amount, middle, top + 124, { ...look, size: 46, bold: isGiven });
  }
}

function drawOne(pen: Pen, card: TitheCard, { title, holder, foot, language }: CardWords): void {
  const room = SIDE - 2 * EDGE;
  pen.fillStyle = INK.page;
  pen.fillRect(0, 0, SIDE, SIDE);
  pen.fillStyle = INK.deep;
  pen.fillRect(0, 0, SIDE, GRID_TOP - 48);
  pen.textAlign = 'left';
  write(pen, churchNamesOf(card), EDGE, 96, { size: 40, colour: INK.wash, room });
  write(pen, title, EDGE, 180, { size: 68, colour: INK.page, room, bold: true });
  const half = { colour: INK.page, room: room / 2 - GAP };
  write(pen, holder, EDGE, 312, { ...half, size: 44 });
  pen.textAlign = 'right';
  write(pen, formatMoney(card.total_minor, card.currency), SIDE - EDGE, 312, {
    ...half,
    size: 64,
    bold: true,
  });
  drawMonths(pen, card, language);
  write(pen, foot, SIDE / 2, SIDE - 46, { size: 28, colour: INK.soft, room });
}

/** A year's cards as one picture, a square for each currency. It needs no network. */
export async function drawCards(cards: TitheCard[], words: CardWords): Promise<File> {
  const size = { width: SIDE, height: SIDE * cards.length };
  const canvas = Object.assign(document.createElement('canvas'), size);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw');
  for (const card of cards) {
    drawOne(pen, card, words);
    pen.translate(0, SIDE);
  }
  const picture = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (!picture) throw new Error('The picture could not be made');
  return new File([picture], `${words.title}.png`, { type: picture.type });
}
