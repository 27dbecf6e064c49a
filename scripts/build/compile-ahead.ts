import type { Plugin } from 'vite';

/**
 * Has Chromium compile the entry's code, and that of sign-in and home, on another thread while it downloads, and not function by
 * function while the giver waits. The hint counts only as a file's first line.
 */
export function compileAhead(): Plugin {
  return {
    name: 'offertory:compile-ahead',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        for (const file of Object.values(bundle)) {
          if (file.type === 'chunk' && (file.isEntry || file.name === 'account-routes'))
            file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
        }
      },
    },
  };
}
