import { encodeQR } from 'qr';
import { sum } from '#common/platform/money/split.ts';

interface SlideWords {
  heading: string;
  church: string;
  type?: string;
  invitation: string;
  /** For whoever cannot scan. */
  alternative: string;
  url: string;
  /** For whoever has no data: what to dial, and the words that lead to it. */
  dial?: { lead: string; text: string };
}

const [WIDTH, HEIGHT, EDGE, CODE_SIZE] = [1920, 1080, 110, 800];
const TEXT_WIDTH = WIDTH - 3 * EDGE - CODE_SIZE;

function linesOf(pen: CanvasRenderingContext2D, text: string): string[] {
  return text.split(' ').reduce<string[]>((lines, word) => {
    const longer = `${lines.at(-1) ?? ''} ${word}`.trim();
    return pen.measureText(longer).width > TEXT_WIDTH
      ? [...lines, word]
      : [...lines.slice(0, -1), longer];
  }, []);
}

/** A 16:9 picture for the projector, with a code that is large enough to scan from the back of a hall. */
export async function drawSlide({
  heading,
  church,
  type,
  invitation,
  alternative,
  url,
  dial,
}: SlideWords): Promise<HTMLCanvasElement> {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw');
  pen.fillStyle = '#0b5545';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const code = new Image();
  code.src = encodeQR(url, 'data-url', { ecc: 'low', border: 3 });
  await code.decode();
  // The picture has one pixel for each square, which smoothing would blur.
  pen.imageSmoothingEnabled = false;
  pen.drawImage(code, WIDTH - EDGE - CODE_SIZE, (HEIGHT - CODE_SIZE) / 2, CODE_SIZE, CODE_SIZE);

  const parts: [text: string, size: number, weight: number, colour: string][] = [
    [heading, 52, 500, '#b9e8d9'],
    [church, church.length > 36 ? 64 : 96, 700, '#ffffff'],
    [type ?? '', 64, 700, '#f3c56f'],
    [invitation, 46, 500, '#ffffff'],
    [alternative, 38, 400, '#b9e8d9'],
    [dial?.lead ?? '', 40, 500, '#ffffff'],
    [dial?.text ?? '', 84, 700, '#f3c56f'],
  ];
  const rows = parts
    .filter(([text]) => text)
    .flatMap(([text, size, weight, colour]) => {
      const font = (pen.font = `${weight} ${size}px system-ui, sans-serif`);
      return linesOf(pen, text).map((line, index) => ({
        line,
        font,
        colour,
        height: size * 1.2 + (index === 0 ? 32 : 0),
      }));
    });
  // Long names make the words smaller, and never push the last of them off the slide.
  const needed = sum(rows.map((row) => row.height));
  const scale = Math.min(1, (HEIGHT - EDGE) / needed);
  pen.setTransform(scale, 0, 0, scale, EDGE, (HEIGHT - needed * scale) / 2);
  let y = -32;
  for (const { line, font, colour, height } of rows) {
    y += height;
    Object.assign(pen, { font, fillStyle: colour }).fillText(line, 0, y, TEXT_WIDTH);
  }
  return canvas;
}
