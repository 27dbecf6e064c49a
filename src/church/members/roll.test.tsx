import { expect } from 'vitest';
import { giveByApi } from '#server/testing/demo-client.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { openLink } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  choose,
  dialogCloses,
  downloaded,
  fill,
  follow,
  inDialog,
  openSection,
  part,
  region,
  row,
  rowsOf,
  says,
  search,
  sees,
  tap,
  textsOf,
  tick,
  uploadCsv,
} from '#src/testing/steps.ts';

test('a treasurer imports members, merges a duplicate, attaches a gift and prints statements', async () => {
  await giveByApi(api, 'GRACE', 8300, { giver: { name: 'Passing Zed' } });
  await signIn('treasurer');
  openScreen('/church/roll');
  await follow(/Import/u);
  await uploadCsv('roll.csv', [
    'Name;Phone;Born;Groups',
    'Ɔbɛng Zed;245550100;17-08;Drummers',
    'Ama Zed;245550100;;',
  ]);
  await says('17-08', row('The first rows, as they were read'));
  await tap('Import');
  await says('The file is imported.');

  await openSection('Members');
  await follow(/Import/u);
  await uploadCsv('later.csv', ['Name;Phone;Status', 'Ama Zed;245550199;Visitor']);
  await tick('radio', 'Inactive');
  await tick('radio', 'Same person');
  await says('024 555 0100 024 555 0199', row('Members who would change: 1'));
  await expectAccessible();
  await tap('Import');
  await tap('Undo this import');
  await inDialog('Undo this import');
  await says('Members put back as they were: 1.');
  await openSection('Members');

  await follow('Roll');
  await tap('Add a member');
  await fill('Name', 'Zed Obeng');
  await fill('Member number', '101');
  await fill('Birth date', '17.8.1990');
  await inDialog('Save');
  await says('Another member has this number.');
  await expectAccessible();
  await fill('Member number', 'Z1');
  await inDialog('Save');
  await dialogCloses();

  await follow(/Duplicates/u);
  await tap(/Merge/u, row('Duplicates', 'Zed'));
  await inDialog('Merge');
  await dialogCloses();
  await expect.poll(() => textsOf('row').filter((text) => text.includes('Zed'))).toEqual([]);

  await follow('Roll');
  await search('z1');
  await expect.poll(() => rowsOf('Members')).toHaveLength(1);
  await follow(/Ɔbɛng Zed/u);
  await says('17-08-1990', region('Details'));
  await tap('Attach a guest’s gift');
  await tap(/Passing Zed/u);
  await expect
    .poll(() => rowsOf('Gifts to this church'))
    .toEqual([expect.stringContaining('83.00')]);
  await expectAccessible();

  await openSection('Statements');
  await tick('radio', 'Other dates');
  await choose('Group', 'Drummers');
  await sees('New statements');
  await expectAccessible();
  await tap('Make the statements');
  const { content } = await downloaded(() => tap('Download the PDF to print'));
  expect(await readPdf(content)).toEqual([expect.stringMatching(/Ɔbɛng Zed.*Z1.*83\.00/u)]);
});

test('a couple gets a joint statement, whose link asks for a birth date', async ({ sandbox }) => {
  await signIn('treasurer');
  openScreen('/church/roll/households?q=boateng');
  await follow(/Boateng, Madina/u);
  for (const name of [/Kojo Boateng/u, /Efua Boateng/u])
    await tick('checkbox', undefined, part('group', name));
  await tap('Save');
  await says('Kojo Boateng and Efua Boateng share one statement.');
  await expectAccessible();

  await openSection('Statements');
  await tick('radio', 'Email');
  await tick('checkbox', 'Include members who gave nothing');
  await tap('Make and send them');
  const linkInMail = async () =>
    /statement for Efua Boateng[^]*?(\/statements\/\w+)/u.exec(
      JSON.stringify(await sandbox.mail()),
    )?.[1];
  await expect.poll(linkInMail, { interval: 250 }).toBeDefined();

  // A link that leads straight to the PDF goes on to the page that asks.
  const reply = await fetch(`/api/v2${await linkInMail()}`, { headers: { accept: 'text/html' } });
  openLink(/^0; url=(.+)/u.exec(reply.headers.get('refresh'))[1]);
  await fill('Member number or birth date', '22 June 1975');
  await expectAccessible();
  const { content } = await downloaded(() => tap('Open'));
  expect((await readPdf(content))[0]).toContain('Efua Boateng, Kojo Boateng');
});
