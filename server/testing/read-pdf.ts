import { extractText } from 'unpdf';

// PDF.js adds to this global as it loads, and Node 20 does not have it.
globalThis.Iterator ??= { prototype: Object.getPrototypeOf(Object.getPrototypeOf([].values())) };

/** The text of each page, on one line. */
export async function readPdf(bytes) {
  const { text } = await extractText(new Uint8Array(bytes));
  return text.map((page) => page.replaceAll(/\s+/gu, ' '));
}
