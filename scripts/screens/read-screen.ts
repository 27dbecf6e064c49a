export interface Screen {
  /** What is wrong with the layout. */
  faults: string[];
  /** Everything that is read, by eye or aloud. */
  texts: string[];
  links: string[];
  isDialog: boolean;
}

/** Runs in the page, so it can use nothing from outside itself. An open dialog stands for the screen. */
export function readScreen(): Screen {
  const root = document.querySelector('dialog[open]') ?? document.body;
  const faults = new Set<string>();
  const texts = new Set<string>();
  if (document.documentElement.scrollWidth > innerWidth) faults.add('the page scrolls sideways');
  if (root.scrollWidth > root.clientWidth) faults.add('the content scrolls sideways');

  function checkFit(node: Node, holder: Element, text: string): void {
    const range = document.createRange();
    range.selectNodeContents(node);
    const { left, right, width } = range.getBoundingClientRect();
    if (width === 0 || holder.closest('.sr-only, svg, pre')) return;
    for (let box: Element | null = holder; box; box = box.parentElement) {
      const { display, overflowX, textOverflow, position } = getComputedStyle(box);
      const edges = box.getBoundingClientRect();
      if (display === 'inline' || display === 'contents') continue;
      if (edges.width <= 1 || textOverflow === 'ellipsis') return;
      const fits = left >= edges.left - 1 && right <= edges.right + 1;
      if (overflowX === 'auto' && box !== root) {
        if (!fits && box.querySelector('table')) faults.add('a table scrolls sideways');
        return;
      }
      const framed = overflowX !== 'visible' || box.matches('.card, button, a, td, th, dd, dt');
      if (!fits && framed) return void faults.add(`"${text}" does not fit`);
      if (position === 'fixed') return;
    }
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = node.textContent?.trim() ?? '';
    const holder = node.parentElement;
    if (text === '' || !holder || holder.closest('script, style, pre, code, textarea')) continue;
    texts.add(text);
    checkFit(node, holder, text);
  }
  for (const name of ['aria-label', 'placeholder', 'title', 'alt']) {
    for (const each of root.querySelectorAll(`[${name}]`)) texts.add(each.getAttribute(name) ?? '');
  }
  const links = [...root.querySelectorAll<HTMLAnchorElement>('a[href^="/"]:not([download])')];
  return {
    faults: [...faults],
    texts: [...texts],
    isDialog: root !== document.body,
    links: links.map(({ pathname, search }) => pathname + search),
  };
}
