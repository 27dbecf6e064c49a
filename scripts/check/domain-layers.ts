import type { Sources } from './source-files.ts';

export interface Import {
  from: string;
  /** A path from the root for our own code, or `npm:` and the name for a package. */
  to: string;
  dynamic: boolean;
  typeOnly: boolean;
}

/** A domain's core may import only the cores before it. */
export const DOMAINS = [
  'platform',
  'churches',
  'members',
  'messaging',
  'identity',
  'books',
  'payments',
  'giving',
  'events',
  'imports',
  'console',
];

interface Layer {
  domain: string;
  rank: number;
  /** `core`, or a feature's folder. All of the platform is core. */
  folder: string;
}

function layerOf(file: string): Layer | undefined {
  const [top, domain = '', folder = '', below] = file.split('/');
  const rank = DOMAINS.indexOf(domain);
  if (top !== 'server' || rank < 0 || folder === 'domain.ts') return undefined;
  if (domain === 'platform') return { domain, rank, folder: 'core' };
  return { domain, rank, folder: below === undefined ? '' : folder };
}

function breaksLayers({ from, to }: Import): string | undefined {
  const [user, used] = [layerOf(from), layerOf(to)];
  if (user?.folder !== 'core' || !used) return undefined;
  // A foreign key may point anywhere.
  if ([from, to].every((file) => file.includes('/core/tables/'))) return undefined;
  if (used.folder !== 'core') return 'a core imports no feature';
  return used.rank > user.rank ? 'a core imports only the cores before it' : undefined;
}

function featureCycle(imports: Import[]): string[] | undefined {
  const featureOf = (file: string): string | undefined => {
    const layer = layerOf(file);
    return layer && layer.folder !== 'core' ? `${layer.domain}/${layer.folder}` : undefined;
  };
  const uses = new Map<string, Set<string>>();
  for (const { from, to } of imports) {
    const [user, used] = [featureOf(from), featureOf(to)];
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

export function layerProblems(imports: Import[]): string[] {
  const problems = imports.flatMap((found) => {
    const rule = breaksLayers(found);
    return rule ? [`${found.from} imports ${found.to}, but ${rule}`] : [];
  });
  const cycle = featureCycle(imports);
  return cycle ? [...problems, `Features form a cycle: ${cycle.join(' > ')}`] : problems;
}

const TABLE = /export const (\w+) = pgTable\(\s*'(\w+)'/gu;
const TABLE_WRITES = [
  /\.(?:insert|update|delete)\(\s*(\w+)\s*\)/gu,
  /\b(?:addRow|insertRow|updateRow)\(\s*[\w.]+,\s*(\w+)/gu,
  /\b(?:insert\s+into|merge\s+into|update|delete\s+from|truncate(?:\s+table)?)\s+(?:"|\$\{)?(\w+)/giu,
];
const COMMENT = /\/\*\*.*?\*\/|^\s*\/\/[^\n]*/gmsu;
const WRITES_ANY_TABLE = /^server\/(?:demo|backup)\//u;

/** The folder that may write each table, by the table's names in code and in SQL. */
function tableOwners(sources: Sources): Map<string, string> {
  const owners = new Map<string, string>();
  for (const [file, text] of Object.entries(sources))
    for (const [, inCode = '', inSql = ''] of text.matchAll(TABLE)) {
      const owner = `server/${file.split('/')[1]}/${inCode.startsWith('ledger') ? 'core/' : ''}`;
      owners.set(inCode, owner).set(inSql, owner);
    }
  return owners;
}

/** Only the domain that declares a table writes it, and only the core of the books writes the ledger. */
export function tableWriterProblems(sources: Sources): string[] {
  const owners = tableOwners(sources);
  return Object.entries(sources).flatMap(([file, text]) => {
    if (!file.startsWith('server/') || WRITES_ANY_TABLE.test(file)) return [];
    const code = text.replaceAll(COMMENT, '');
    return TABLE_WRITES.flatMap((write) => [...code.matchAll(write)]).flatMap(([, table = '']) => {
      const owner = owners.get(table);
      return owner && !file.startsWith(owner)
        ? `${file} writes ${table}, but only ${owner} may`
        : [];
    });
  });
}

const PURPOSE_KNOWLEDGE =
  /#(?:server|common)\/(?:giving|events)\/|\.\.\/(?:giving|events)\/|'(?:gift|booking)'|\b(?:from|join) (?:gifts|gift_lines|plans|bookings|events)\b|ussd/iu;

export function purposeProblems(sources: Sources): string[] {
  return Object.entries(sources).flatMap(([file, text]) => {
    const found = file.startsWith('server/payments/') && PURPOSE_KNOWLEDGE.exec(text);
    return found ? `${file} has ${found[0]}, but payments knows a purpose only as a Purpose` : [];
  });
}
