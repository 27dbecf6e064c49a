import { expect, test } from 'vitest';
import { storable } from './draft-store.ts';

test('a draft holds no password, PIN, code or file', () => {
  const typed = { name: 'Ama', bank_code: '001', groups: ['Choir'], shopping: 'Chairs' };
  const secrets = ['password', 'current_password', 'pin', 'again', 'fact', 'code', 'recovery_code'];
  const file = new File(['%PDF'], 'letter.pdf');
  expect(
    storable({
      ...typed,
      ...Object.fromEntries(secrets.map((name) => [name, '123456'])),
      picture: file,
      attachments: [file],
    }),
  ).toEqual(typed);
});
