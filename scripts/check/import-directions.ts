import path from 'node:path';
import type { Sources } from './source-files.ts';

interface Import {
  from: string;
  /** A path from the root for our own code, or `npm:` and the name for a package. */
  to: string;
  dynamic: boolean;
  typeOnly: boolean;
}

interface Rule {
  says: string;
  from: RegExp;
  forbids: RegExp;
  unless?: (found: Import) => boolean;
}

const APP = /^(?:src|sw)\//u;

const RULES: Rule[] = [
  { says: 'common imports nothing of ours', from: /^common\//u, forbids: /^(?!common\/|npm:)/u },
  {
    says: 'the sandbox imports nothing of ours',
    from: /^sandbox\//u,
    forbids: /^(?!sandbox\/|npm:)/u,
  },
  { says: 'the app never imports the server', from: APP, forbids: /^(?:server|sandbox)\//u },
  { says: 'the server never imports the app', from: /^server\//u, forbids: APP },
  {
    says: 'only the demo command imports the sandbox',
    from: /^server\/(?!cli\/demo\.ts)/u,
    forbids: /^sandbox\//u,
  },
  {
    says: 'components, lib and offline import no feature',
    from: /^src\/(?:components|lib|offline)\//u,
    forbids: /^src\/(?:app|features|church|admin|staff)\//u,
  },
  {
    says: 'offline and the service worker have no React',
    from: /^(?:src\/offline|sw)\//u,
    forbids: /^src\/(?!offline\/)|^npm:.*react/u,
  },
  {
    says: 'only main.tsx imports app',
    from: /^src\/(?!app\/|main\.tsx)/u,
    forbids: /^src\/app\//u,
  },
  {
    says: 'only app reaches church and admin, by dynamic import',
    from: /^src\//u,
    forbids: /^src\/(?:church|admin)\//u,
    unless: ({ from, to, dynamic }) =>
      from.split('/')[1] === to.split('/')[1] || (dynamic && from.startsWith('src/app/')),
  },
  {
    says: 'only church and admin import staff',
    from: /^src\/(?!church\/|admin\/|staff\/)/u,
    forbids: /^src\/staff\//u,
  },
  {
    says: "the app takes only types from the API's schemas, so that zod is not downloaded",
    from: APP,
    forbids: /^common\/api\/(?!wire\.ts)|^npm:zod/u,
    unless: ({ typeOnly }) => typeOnly,
  },
];

const IMPORT = /^(?:import|export) (type )?(?:[^;'"]*? from )?'([^']+)'|\bimport\(\s*'([^']+)'/gmu;
const LEDGER_WRITE =
  /\.(?:insert|update|delete)\(\s*ledger[A-Z]|\b(?:insert\s+into|update|delete\s+from|truncate)\s+"?ledger_/iu;

function resolve(from: string, specifier: string): string {
  if (specifier.startsWith('#')) return specifier.slice(1);
  if (specifier.startsWith('.')) return path.posix.join(path.posix.dirname(from), specifier);
  return `npm:${specifier}`;
}

function importsOf(sources: Sources): Import[] {
  return Object.entries(sources).flatMap(([from, text]) =>
    [...text.matchAll(IMPORT)].map(([, type, fixed, dynamic]) => ({
      from,
      to: resolve(from, fixed ?? dynamic ?? ''),
      dynamic: dynamic !== undefined,
      typeOnly: type !== undefined,
    })),
  );
}

function moduleCycle(imports: Import[]): string[] | undefined {
  const moduleOf = (file: string): string | undefined =>
    /^server\/modules\/([^/]+)\//u.exec(file)?.[1];
  const uses = new Map<string, Set<string>>();
  for (const { from, to } of imports) {
    const [user, used] = [moduleOf(from), moduleOf(to)];
    if (user && used && user !== used) uses.set(user, new Set(uses.get(user)).add(used));
  }
  const cleared = new Set<string>();
  const search = (trail: string[], name: string): string[] | undefined => {
    if (trail.includes(name)) return [...trail.slice(trail.indexOf(name)), name];
    if (cleared.has(name)) return undefined;
    const cycle = [...(uses.get(name) ?? [])]
      .map((next) => search([...trail, name], next))
      .find(Boolean);
    cleared.add(name);
    return cycle;
  };
  return [...uses.keys()].map((name) => search([], name)).find(Boolean);
}

export function importProblems(sources: Sources): string[] {
  const imports = importsOf(sources);
  const problems = imports.flatMap((found) =>
    RULES.filter(
      ({ from, forbids, unless }) =>
        from.test(found.from) && forbids.test(found.to) && !unless?.(found),
    ).map(({ says }) => `${found.from} imports ${found.to}, but ${says}`),
  );
  const cycle = moduleCycle(imports);
  if (cycle) problems.push(`Server modules form a cycle: ${cycle.join(' > ')}`);
  for (const [file, text] of Object.entries(sources)) {
    if (!file.startsWith('server/modules/ledger/') && LEDGER_WRITE.test(text)) {
      problems.push(`${file} writes a ledger table, but only the ledger module may`);
    }
  }
  return problems;
}
