import { execFile } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { useInstalled } from './testing/use-installed.ts';

/** As a user's shell has it: without what `npm run` adds, through which the checkout's libraries could be found. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(?:npm_(?:lifecycle|package|config_local_prefix)|NODE_ENV|NODE_PATH|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(path.delimiter),
};
const npm = (cwd, ...words) =>
  promisify(execFile)('npm', [...words, '--no-audit', '--no-fund'], { cwd, env, maxBuffer: 1e8 });

test('the tarball from npm pack in a fresh clone installs globally, and works', async () => {
  const [clone, packed, prefix] = [tempFolder(), tempFolder(), tempFolder()];
  await promisify(execFile)('git', ['clone', '.', clone]);
  await npm(clone, 'pack', '--pack-destination', packed);
  await npm(packed, 'install', '--global', '--prefix', prefix, `./${readdirSync(packed)[0]}`);
  expect(existsSync(path.join(prefix, 'lib/node_modules/offertory/node_modules/react'))).toBe(
    false,
  );
  await useInstalled(path.join(prefix, 'bin/offertory'), tempFolder());
});

test('the last commit installs from a git URL, and works', async () => {
  const project = tempFolder();
  writeFileSync(path.join(project, 'package.json'), '{"private":true}');
  await npm(project, 'install', `git+${pathToFileURL('.').href}`);
  await useInstalled(path.join(project, 'node_modules/.bin/offertory'), project);
});
