import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runOffertory } from '../testing/run-offertory.ts';
import { tempFolder } from '../testing/temp-folder.ts';

test('import churches names what stops it, imports all or nothing, and a dry run changes nothing', async () => {
  const cwd = tempFolder();
  function run(rows, ...flags) {
    writeFileSync(path.join(cwd, 'tree.csv'), ['Name;District;Founded', ...rows].join('\n'));
    return runOffertory(['import', 'churches', 'tree.csv', ...flags], cwd).ended;
  }
  const said = (code, words) => ({ code, output: expect.stringMatching(words) });
  const rows = ['Grace;Wa;04/03/1990', 'Peace;Wa;'];

  expect(await run([])).toEqual(said(1, /no rows/));
  expect(await run([...rows, 'Hope;Wa;soon'])).toEqual(
    said(1, /Row 4, Founded on, "soon".*\n.*--dates day-first/),
  );
  expect(await run(rows.slice(1), '--dry-run')).toEqual(
    said(0, /Check this\. Row 2, District, "Wa".*\n2 new/),
  );
  expect(await run(rows, '--dates', 'day-first')).toEqual(said(0, /3 new/));
  expect(await run(rows.slice(1), '--dry-run')).toEqual(said(0, /0 new, 0 changed, 1 unchanged/));
});
