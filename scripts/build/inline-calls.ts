import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';
import type { Call } from '#common/platform/api/call.ts';

const CALLS_IMPORT =
  /^import (.+?|\{[^}]+\}) from ["'](#common\/\w+\/api\/(?!wire\.ts)[^"']+)["'];?/gmu;

/** Given JavaScript, replaces each import of calls with their methods, paths and tags. */
export async function inlineCallsIn(code: string): Promise<string> {
  let inlined = code;
  for (const [statement, clause = '', source = ''] of code.matchAll(CALLS_IMPORT)) {
    const exported = (await import(pathToFileURL(source.slice(1)).href)) as Record<
      string,
      Partial<Call> | undefined
    >;
    const constants = (clause.match(/[\w*]+(?: as \w+)?/gu) ?? []).map((specifier) => {
      const [name = '', alias = name] = specifier.split(' as ');
      const { method, path, tag } = exported[name] ?? {};
      if (!method)
        throw new Error(`The app may import only calls and types from ${source}, not ${name}`);
      return `const ${alias} = ${JSON.stringify({ method, path, tag })};`;
    });
    inlined = inlined.replace(statement, constants.join(' '));
  }
  return inlined;
}

/**
 * Lets the app import a call's definition without downloading its schemas, or zod. Each file gets its
 * own constants, since one shared module would bring every screen's paths into the first visit.
 */
export function inlineCalls(): Plugin {
  return {
    name: 'offertory:inline-calls',
    load: {
      filter: { id: /\/common\/\w+\/api\/(?!wire\.ts)/u },
      handler(id) {
        throw new Error(`${id} would be downloaded. Import its calls by name.`);
      },
    },
    transform: {
      filter: { code: /#common\/\w+\/api\//u },
      handler: async (code) => ({ code: await inlineCallsIn(code), map: null }),
    },
  };
}
