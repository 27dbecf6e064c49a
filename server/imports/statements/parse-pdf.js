// A worker thread. It is plain JavaScript, so that it starts alike from the source and from the build.
import { parentPort, workerData } from 'node:worker_threads';
import { lowerOwnPriority } from '../../platform/lower-priority.js';

/** A busy wallet's year fits in these. */
const MOST_PAGES = 500;
const MOST_CHARACTERS = 5_000_000;
const MOST_PIECES_ON_A_PAGE = 5000;

/** @param {Uint8Array} content */
async function parse(content) {
  // PDF.js adds to this global as it loads, and Node 20 does not have it.
  if (!('Iterator' in globalThis)) {
    /** @type {unknown} */
    const prototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
    Object.assign(globalThis, { Iterator: { prototype } });
  }
  const { getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(content, { verbosity: 0, stopAtErrors: true });
  if (pdf.numPages > MOST_PAGES) return 'pdf_too_large';
  const pages = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number += 1) {
    const page = await pdf.getPage(number);
    const viewport = page.getViewport({ scale: 1 });
    const { items } = await page.getTextContent();
    const pieces = items.flatMap((item) => {
      if (!('str' in item) || item.str.trim() === '') return [];
      characters += item.str.length;
      const [across = 0, up = 0, , , left = 0, bottom = 0] = item.transform.map(Number);
      const [x = 0, y = 0] = viewport.convertToViewportPoint(left, bottom).map(Number);
      const [, ahead = 0] = viewport.convertToViewportPoint(left + across, bottom + up).map(Number);
      // A watermark runs at a slant.
      if (Math.abs(ahead - y) > Math.hypot(across, up) / 10) return [];
      return { text: item.str, left: x, right: x + item.width, y, size: item.height };
    });
    if (characters > MOST_CHARACTERS || pieces.length > MOST_PIECES_ON_A_PAGE)
      return 'pdf_too_large';
    pages.push(pieces);
    page.cleanup();
  }
  return pages;
}

lowerOwnPriority();
if (!(workerData instanceof Uint8Array)) throw new TypeError('A PDF is bytes');
parentPort?.postMessage(await parse(workerData).catch(() => 'pdf_unreadable'), []);
