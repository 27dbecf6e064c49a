import { expect, test } from 'vitest';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { findButton, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  choose,
  expectAudited,
  follow,
  region,
  rowsOf,
  says,
  search,
  tap,
} from '#src/testing/steps.ts';

test('a request for help is found by its words, and closed', async () => {
  await signIn('admin');
  openScreen('/admin/support');
  await choose('Status', 'Answered');
  await search('no sms came');
  await expect.poll(() => rowsOf('Support')).toHaveLength(1);
  await expectAccessible();
  await follow('No SMS receipt on Sunday');
  await says('member@example.org', region('Asked by'));
  await tap('Close the request');
  await findButton('Open it again');
  await expectAccessible();
  await expectAudited(/status changed/u);
});
