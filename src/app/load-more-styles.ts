import href from '#src/more.css?url';

/** The page carries only the styles of a guest's screens. */
export function loadMoreStyles(): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }),
    );
  });
}
