export type Span = { kind: 'plain' | 'bold' | 'link'; text: string };
type Block = { kind: 'paragraph' | 'heading'; spans: Span[] } | { kind: 'list'; items: Span[][] };

/** A link shows its own address, and the full stop or bracket after it is no part of it. */
const MARKED = /(\*\*[^*\n]+\*\*|https:\/\/[^\s<>"]*[^\s<>".,;:!?)])/u;

function spansOf(text: string): Span[] {
  return text.split(MARKED).flatMap((piece, index): Span | Span[] => {
    if (index % 2 === 0) return piece === '' ? [] : { kind: 'plain', text: piece };
    return piece.startsWith('**')
      ? { kind: 'bold', text: piece.slice(2, -2) }
      : { kind: 'link', text: piece };
  });
}

/** Reads `# headings`, `- lists`, `**bold**` and https addresses. All else, HTML too, is plain text. */
export function parseMarkup(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of text.split('\n').map((each) => each.trim())) {
    const [, mark, rest = line] = /^(#{1,3}|-) +(.+)/u.exec(line) ?? [];
    const spans = spansOf(rest);
    if (line === '') open = undefined;
    else if (mark === '-' && open?.kind === 'list') open.items.push(spans);
    else if (mark === undefined && open?.kind === 'paragraph')
      open.spans.push({ kind: 'plain', text: '\n' }, ...spans);
    else {
      open =
        mark === '-'
          ? { kind: 'list', items: [spans] }
          : { kind: mark ? 'heading' : 'paragraph', spans };
      blocks.push(open);
    }
  }
  return blocks;
}
