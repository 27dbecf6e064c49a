import { expect } from 'vitest';
import { MAX_IMPORT_BYTES } from '#common/imports/imports.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { csvOf } from '#server/testing/test-church.ts';
import { test, UPLOADS } from '#server/testing/test-tree.ts';

const TITLES = 'Name;Level;Code;Parent;Area;District;Founded;Bank;Account no;Pastor;Pastor email';
const fileOf = (...rows) => [TITLES, ...rows].join('\n');

test('a tree is imported in any order, once, and comes back unchanged from its export', async ({
  app,
  tree,
}) => {
  const { admin } = tree;
  const content = fileOf(
    'Ɔsɛe Assembly;;osee;WAD;;;04/03/1990;mtn;244123456;Conceição Müller;CM@example.org',
    'Wa District;DISTRICT;WAD;Wa Area',
    'Wa Area;Gebiet;WA',
    'Grace Assembly;;;;Wa;Tumu District;;1;0012345678901',
    'Hilltop Assembly;;HILLTOP;;;;;Test Bank;1234567891',
    'Bethel Assembly;;;BANTAMA',
  );
  const before = await app.count('churches');
  const upload = await ok(tree.send(content));
  const own = `${UPLOADS}/${upload._id}`;
  expect(upload).toMatchObject({
    status: 'attention',
    counts: { added: 5, changed: 1, unchanged: 1 },
    preview: { problems: [], date_question: { row: 2 } },
  });
  expect(await outcome(admin.post(`${own}/import`))).toBe('import_not_ready');
  await ok(admin.send('PUT', own, { date_order: 'month_first' }));
  expect(await app.count('churches')).toBe(before);

  expect(await tree.finish(upload)).toMatchObject({
    status: 'completed',
    checked_count: 6,
    preview: null,
  });
  const osee = await tree.church('OSEE');
  expect(osee).toMatchObject({
    status: 'unclaimed',
    stage: 'ready',
    profile: { founded_on: '1990-04-03' },
  });
  expect(osee.profile.ancestors.map(({ code }) => code)).toEqual(['HQ', 'WA', 'WAD']);
  expect(osee.setup).toMatchObject({
    bank_code: 'MTN',
    account_number: '0244123456',
    admin_name: 'Conceição Müller',
    admin_email: 'cm@example.org',
  });
  expect(await tree.church('GRACE2')).toMatchObject({
    parent_name: 'Tumu District',
    setup: { bank_code: '001' },
  });
  expect(await app.count('imports where content is not null')).toBe(0);
  const trail = JSON.stringify(
    await app.rows('select action, after from audit_entries where person_id is not null'),
  );
  expect(trail).toContain('church_import.imported');
  expect(trail).not.toMatch(/Müller|example\.org|0244123456/);

  await tree.finish(upload);
  expect(await outcome(admin.send('DELETE', own))).toBe('import_started');
  const again = await tree.load(content.replace('04/03/1990', '3 April 1990').replace(';00', ';'));
  expect(again.counts).toEqual({ added: 0, changed: 0, unchanged: 6 });
  expect(await app.count('churches')).toBe(before + 5);

  for (const wanted of ['format=csv&language=de', 'format=xlsx&language=pt']) {
    for (const status of ['approved', 'unclaimed']) {
      const { _id } = await ok(
        tree.send(await admin.read(`admin/churches/export/all?status=${status}&${wanted}`)),
      );
      const checked = await ok(admin.send('PUT', `${UPLOADS}/${_id}`, { date_order: 'day_first' }));
      expect(checked).toMatchObject({
        preview: { problems: [] },
        counts: { added: 0, changed: 0 },
      });
    }
    const sample = await ok(tree.send(await admin.read(`admin/sample-csv-file?${wanted}`)));
    expect(sample).toMatchObject({ status: 'ready', counts: { added: 4 } });
    expect(sample.preview.columns.filter(({ index }) => index === null)).toEqual([]);
  }
  app.pass(DAY_MS + 1);
  await tree.sweep();
  expect(await app.count('imports')).toBe(2);
});

test('each problem is named by row and cause, and one of them stops every row', async ({
  app,
  tree,
  office,
}) => {
  const { admin } = tree;
  const rows = {
    'Good;;GOOD;TEMA': undefined,
    'Other;;good;TEMA': 'code duplicate',
    'Thief;;GRACE;TEMA': 'code code_taken',
    'Grace Assembly;;GRACE;TEMA': 'parent elsewhere',
    'Shalom Assembly;;PEACE;MADINA': 'code other_code',
    'Bethel Assembly;;BETHEL;;;;;MTN;0244123456': 'account_number already_live',
    'Skips;;;ACCRA': 'parent wrong_level',
    'Loop;district;LOOP;LOOP': 'parent no_parent',
    'Parish;parish;;TEMA': 'level not_a_choice',
    'Banked;;;TEMA;;;;Moon Bank;1234567891': 'bank unknown_bank',
    'Wallet;;;TEMA;;;;MTN;1234567': 'account_number bad_number',
    'Led;;;TEMA;;;;;;Ama': 'admin_name no_contact',
    Total: 'level needed',
  };
  const before = await app.count('churches');
  const bad = await ok(tree.send(fileOf(...Object.keys(rows))));
  expect(bad.preview.problems.map(({ row, column, cause }) => `${row} ${column} ${cause}`)).toEqual(
    Object.values(rows).flatMap((problem, index) => (problem ? `${index + 2} ${problem}` : [])),
  );
  expect(await outcome(admin.post(`${UPLOADS}/${bad._id}/import`))).toBe('import_not_ready');
  const [first] = await csvOf(admin.get(`${UPLOADS}/${bad._id}/problems`));
  expect(first).toEqual({
    Row: '3',
    Column: 'Code',
    Value: 'good',
    Problem: 'Row 2 has this too.',
  });
  await ok(admin.send('DELETE', `${UPLOADS}/${bad._id}`));

  const overtaken = await ok(tree.send(fileOf('First;;FIRST;TEMA', 'Late;;LATE;TEMA')));
  await ok(
    admin.post('admin/church-map', {
      name: 'Quick',
      code: 'late',
      level: 'assembly',
      parent_id: office.ids.TEMA,
    }),
  );
  expect(await tree.finish(overtaken)).toMatchObject({
    status: 'attention',
    preview: { problems: [{ row: 3, cause: 'code_taken', other: 'Quick' }] },
  });
  expect(await app.count('churches')).toBe(before + 1);
  expect(await outcome(tree.send(Buffer.alloc(MAX_IMPORT_BYTES + 1, 'a')))).toBe(
    'spreadsheet_too_large',
  );
});

test('what may be a slip is listed before the import, and does not stop it', async ({ tree }) => {
  const rows = [
    'One;;;;;Madina District;;MTN;0551240001;Al;same@example.org',
    'Two;;;;;Madnia District;;MTN;551240001;Bo;same@example.org',
    'Three;;;;Kumasi;New District;;;;Ed;member2@example.org',
  ];
  const said = (found) => found.map(({ row, cause, other }) => `${row} ${cause} ${other}`.trim());
  const { status, preview } = await ok(tree.send(fileOf(...rows)));
  expect([status, said(preview.cautions)]).toEqual([
    'ready',
    [
      '2 same_account Two',
      '3 same_account One',
      '4 has_account Kwame Ɔsɛe',
      '3 same_contact 2',
      '3 stands_alone Madnia District',
      '4 adds_place New District',
    ],
  ]);
  const taken = await ok(tree.send(fileOf('One;;;;;Madina District;;;;Al;admin@example.org')));
  expect(said(taken.preview.problems)).toEqual(['2 admins_contact']);
});
