import type { Plugin, Rolldown } from 'vite';

const STAFF_CODE = /\/src\/(?:church|admin|staff)\//u;

export interface MemberFiles {
  plugin: Plugin;
  /** Whether a file belongs in the precache. Valid once the app has been bundled. */
  includes(url: string): boolean;
}

function reachable(bundle: Rolldown.OutputBundle): Set<string> {
  const found = new Set(
    Object.values(bundle).flatMap((file) =>
      file.type === 'chunk' && file.isEntry ? [file.fileName] : [],
    ),
  );
  for (const name of found) {
    const chunk = bundle[name];
    if (chunk?.type !== 'chunk') continue;
    for (const next of [...chunk.imports, ...chunk.dynamicImports]) {
      const target = bundle[next];
      if (target?.type === 'chunk' && !STAFF_CODE.test(target.facadeModuleId ?? ''))
        found.add(next);
    }
  }
  return found;
}

/**
 * Finds the member app by walking the chunks from the entry and stopping at staff code. A list of
 * names to leave out would let in the libraries that only staff screens use.
 */
export function memberFiles(): MemberFiles {
  let chunks = new Set<string>();
  return {
    plugin: {
      name: 'offertory:member-files',
      generateBundle(_options, bundle) {
        // A worker is bundled apart, and so is no chunk.
        const workers = Object.values(bundle).filter(({ type }) => type === 'asset');
        chunks = new Set([...reachable(bundle), ...workers.map(({ fileName }) => fileName)]);
      },
    },
    includes: (url) => !url.endsWith('.js') || chunks.has(url),
  };
}
