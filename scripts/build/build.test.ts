import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { enforceBudgets, weighApp } from './budgets.ts';
import { memberFiles } from './member-files.ts';

function folderOf(files) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

function appOf(entryBytes, lazyBytes) {
  const precached = ['assets/app.js', 'assets/lazy.js', 'assets/locale-en-1.js'];
  return folderOf({
    'sw.js': JSON.stringify(precached.map((url) => ({ url }))),
    'assets/app.js': randomBytes(entryBytes),
    'assets/lazy.js': randomBytes(lazyBytes),
    'assets/locale-en-1.js': randomBytes(4000),
  });
}

test('the build fails above the precache’s budget', () => {
  expect(() => enforceBudgets(weighApp(appOf(160_000, 200_000)))).not.toThrow();
  expect(() => enforceBudgets(weighApp(appOf(160_000, 290_000)))).toThrow(/Over budget. Precache/);
});

test('the precache leaves out staff screens, and the libraries that only they share', async () => {
  const root = folderOf({
    'index.html': '<script type="module" src="/src/main.js"></script>',
    'src/main.js': ['features/settings', 'admin/users', 'church/reports']
      .map((screen) => `import('./${screen}.js');`)
      .join(''),
    'src/features/settings.js': 'console.log(1)',
    'src/admin/users.js': "import '../charts.js'; console.log(2)",
    'src/church/reports.js': "import '../charts.js'; console.log(3)",
    'src/charts.js': 'console.log(4)',
  });
  const members = memberFiles();
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [members.plugin],
    build: { write: false },
  });
  const chunks = output.filter((file) => file.type === 'chunk');
  const namesOf = (kept) =>
    chunks.filter((chunk) => members.includes(chunk.fileName) === kept).map((chunk) => chunk.name);
  expect(new Set(namesOf(true))).toEqual(new Set(['index', 'settings']));
  expect(new Set(namesOf(false))).toEqual(new Set(['users', 'reports', 'charts']));
});
