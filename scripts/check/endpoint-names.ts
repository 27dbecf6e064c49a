import { groupBy } from '#common/platform/group-by.ts';
import type { Sources } from './source-files.ts';

/** RTK Query keeps the first endpoint of a name, so a second would silently make the first one's call. */
export function endpointProblems(sources: Sources): string[] {
  const found = Object.entries(sources).flatMap(([file, text]) =>
    [...text.matchAll(/(\w+): build\.(?:query|mutation)\b/gu)].map(([, name = '']) => ({
      name,
      file,
    })),
  );
  return [...groupBy(found, ({ name }) => name)].flatMap(([name, places]) =>
    places.length > 1
      ? `The endpoint ${name} is in ${places.map(({ file }) => file).join(' and ')}`
      : [],
  );
}
