import path from 'node:path';
import {
  layerProblems,
  purposeProblems,
  tableWriterProblems,
  type Import,
} from './domain-layers.ts';
import { featureOrderProblems } from './feature-order.ts';
import type { Sources } from './source-files.ts';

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
    says: 'only main.tsx and render import app',
    from: /^src\/(?!app\/|render\/|main\.tsx)/u,
    forbids: /^src\/app\//u,
  },
  {
    says: 'render and inline are entries, which nothing imports',
    from: APP,
    forbids: /^src\/(?:render|inline)\//u,
    unless: ({ from, to }) => from.split('/')[1] === to.split('/')[1],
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
    says: 'the app takes only types from zod, so that it is not downloaded',
    from: APP,
    forbids: /^npm:zod/u,
    unless: ({ typeOnly }) => typeOnly,
  },
];

const IMPORT = /^(?:import|export) (type )?(?:[^;'"]*? from )?'([^']+)'|\bimport\(\s*'([^']+)'/gmu;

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

export function importProblems(sources: Sources): string[] {
  const imports = importsOf(sources);
  const problems = imports.flatMap((found) =>
    RULES.filter(
      ({ from, forbids, unless }) =>
        from.test(found.from) && forbids.test(found.to) && !unless?.(found),
    ).map(({ says }) => `${found.from} imports ${found.to}, but ${says}`),
  );
  return [
    ...problems,
    ...layerProblems(imports),
    ...featureOrderProblems(imports),
    ...tableWriterProblems(sources),
    ...purposeProblems(sources),
  ];
}
