import { DOMAINS, type Import } from './domain-layers.ts';

function rankOf(file: string): number | undefined {
  const domain = /^src\/features\/([^/]+)\//u.exec(file)?.[1];
  return domain === undefined ? undefined : DOMAINS.indexOf(domain);
}

/** The member's features keep the server's order of domains, so they can form no cycle. */
export function featureOrderProblems(imports: Import[]): string[] {
  return imports.flatMap(({ from, to }) => {
    const [user, used] = [rankOf(from), rankOf(to)];
    if (user === undefined || used === undefined) return [];
    if (user < 0 || used < 0)
      return `${from} imports ${to}, but each folder of src/features is a domain`;
    return used > user
      ? `${from} imports ${to}, but a feature imports only the domains before its own`
      : [];
  });
}
