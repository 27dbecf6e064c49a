import { readdirSync, readFileSync } from 'node:fs';

/** Each file's text, by its path from the project's root. */
export type Sources = Record<string, string>;

const FOLDERS = ['common', 'src', 'sw', 'server', 'sandbox'];

/** The product's own code, without its tests. */
export function readSources(): Sources {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
      (name) => `${folder}/${name.replaceAll('\\', '/')}`,
    ),
  ).filter((file) => /\.tsx?$/u.test(file) && !/\.test\.tsx?$|\/testing\//u.test(file));
  return Object.fromEntries(
    [...files, 'index.html'].map((file) => [file, readFileSync(file, 'utf8')]),
  );
}
