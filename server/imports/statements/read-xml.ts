import { giveWay } from '#server/platform/give-way.ts';
import { cleanCell, KEPT_LENGTH } from '../core/grid.ts';

/** The deepest element of CAMT.053 is 14 down. */
const DEEPEST = 40;
/** That are held at once. A batch of 5,000 payers has about 150,000. */
const MOST_ELEMENTS = 500_000;
/** No statement has a tag or a text of half this length. */
const CHUNK_LENGTH = 128 * 1024;

export interface XmlElement {
  /** Without its namespace's prefix. */
  name: string;
  text: string;
  /** The only attribute that statements have. */
  currency: string | undefined;
  children: XmlElement[];
}

class Unreadable extends Error {}

/** Every element at the end of a path of names, such as `RmtInf/Ustrd`. */
export function elementsAt(element: XmlElement | undefined, path: string): XmlElement[] {
  return path
    .split('/')
    .reduce(
      (found, step) =>
        found.flatMap(({ children }) => children.filter(({ name }) => name === step)),
      element ? [element] : [],
    );
}

/** The text at the first of the paths that has any. */
export function textAt(element: XmlElement | undefined, ...paths: string[]): string {
  for (const path of paths) {
    const texts = elementsAt(element, path).map(({ text }) => text.trim());
    const text = cleanCell(texts.join(' ').slice(0, KEPT_LENGTH));
    if (text !== '') return text;
  }
  return '';
}

/** Cuts a text just before an opening tag, so that no element's text is parted from its tags. */
function* chunksOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const ahead = text.slice(start + CHUNK_LENGTH, start + 2 * CHUNK_LENGTH);
    const toTag = ahead.length < CHUNK_LENGTH ? ahead.length : ahead.search(/<[A-Z]\w*[\s>:]/iu);
    if (toTag < 0) throw new Unreadable();
    yield text.slice(start, (start += CHUNK_LENGTH + toTag));
  }
}

/**
 * Streams a document. `take` gets each element as it closes, with its parent, and says whether it
 * has used it up. Gives false for a document that is cut short or malformed, declares a document
 * type (and so entities), or is nested or sprawls beyond any statement. `mend` gets each chunk first.
 */
export async function readXml(
  xml: string,
  take: (element: XmlElement, parents: XmlElement[]) => boolean,
  mend = (chunk: string): string => chunk,
): Promise<boolean> {
  const { Parser } = await import('saxen');
  const parser = new Parser();
  const open: XmlElement[] = [];
  const heldBefore: number[] = [];
  let held = 0;
  const refuse = (): never => {
    throw new Unreadable();
  };
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element?.children.length === 0 && element.text.length < KEPT_LENGTH) element.text += text;
  };
  parser.on('error', refuse);
  parser.on('attention', refuse);
  parser.on('cdata', addText);
  parser.on('text', (text, decode) => addText(decode(text)));
  parser.on('openTag', (tag, attributes) => {
    const name = tag.slice(tag.indexOf(':') + 1);
    open.push({
      name,
      text: '',
      currency: name === 'Amt' ? attributes().Ccy : undefined,
      children: [],
    });
    heldBefore.push(held);
    held += 1;
    if (open.length > DEEPEST || held > MOST_ELEMENTS) refuse();
  });
  parser.on('closeTag', () => {
    const [element, before = 0] = [open.pop() ?? refuse(), heldBefore.pop()];
    if (take(element, open)) held = before;
    else open.at(-1)?.children.push(element);
  });
  try {
    for (const chunk of chunksOf(xml)) {
      parser.write(mend(chunk));
      await giveWay();
    }
    parser.end();
    return true;
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}
