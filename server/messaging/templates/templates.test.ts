import { expect, test as unit } from 'vitest';
import { wordingProblem } from '#common/messaging/wording.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import en from '#server/platform/i18n/en.ts';
import { defaultWording } from '#server/platform/i18n/translate.ts';
import { MEMBER_PHONE, ok, outcome, test } from '#server/testing/test-accounts.ts';
import { WALLET } from '#server/testing/test-app.ts';
import { CATALOGUE } from './catalogue.ts';

const RECEIPT = 'admin/message-templates/receipt/en';

unit('every shipped text passes its own checks, and every account message can be edited', () => {
  const parts = Object.values(CATALOGUE).flatMap((entry) => entry.parts);
  for (const language of LANGUAGES)
    for (const part of parts)
      expect(wordingProblem(defaultWording(language, part.key), part), part.key).toBeUndefined();
  const keys = parts.map(({ key }) => key);
  const shipped = Object.keys(en.messages).filter((name) => /_(?:sms|text|subject)$/.test(name));
  expect(new Set(keys).size).toBe(keys.length);
  expect(keys).toEqual(expect.arrayContaining(shipped.map((name) => `messages.${name}`)));
});

test('edited wording is checked, previewed, sent in its language alone, and reset', async ({
  app,
  users,
}) => {
  const admin = await users.signIn('admin');
  const code = (sms) => admin.put('admin/message-templates/code/en', { texts: { sms } });
  expect((await code('{{text}} Sorry')).body).toMatchObject({
    code: 'missing_blank',
    message: expect.stringContaining('{{code}}'),
  });
  for (const blank of ['{{password}}', '{code}', '{{ name }}', '{{name'])
    expect(await outcome(code(`{{code}} {{text}} ${blank}`)), blank).toBe('unknown_blank');
  expect(await outcome(code('{{text}} https://example.org/?c={{code}}'))).toBe('joined_blank');
  expect(await outcome(admin.put(RECEIPT, { texts: { footnote: 'None here' } }))).toBe(
    'invalid_request',
  );
  await ok(code('{{code}} is for {{name}}. {{text}}'));
  await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_PHONE }));
  expect(await users.inbox(MEMBER_PHONE)).toEqual([
    expect.stringMatching(/^\d{6} is for Offertory\. This code resets/),
  ]);

  const { version } = await ok(admin.get(RECEIPT));
  const texts = {
    sms: 'Yɛda wo ase! {{amount}}, {{reference}}',
    heading: '<b>{{church}}</b> thanks you',
  };
  const { sms, mail } = await ok(admin.post(`${RECEIPT}/preview`, { texts }));
  expect([sms.text, sms.pages, mail.heading]).toEqual([
    expect.stringMatching(/^Yeda wo ase! GHS 150\.00, \w{20}$/),
    1,
    '<b>Grace Assembly</b> thanks you',
  ]);
  expect((await ok(admin.put(RECEIPT, { texts, version }))).edited_languages).toEqual(['en']);
  expect(await outcome(admin.put(RECEIPT, { texts: { heading: 'Late' }, version }))).toBe(
    'stale_edit',
  );

  async function receipt(changes) {
    const state = await app.give(app.gift(changes));
    await app.act(state, 'approve');
    await app.verify(state);
    return (await users.inbox(changes?.giver?.email ?? `+233${WALLET.slice(1)}`)).at(-1);
  }
  expect(await receipt()).toMatch(/^Yeda wo ase! GHS 50\.00, \w{20}$/);
  expect(await receipt({ language: 'fr' })).toContain('Merci');
  await receipt({ giver: { email: 'ama@example.org' } });
  expect(app.world.mail.at(-1).html).toContain('&#60;b&#62;Grace Assembly&#60;/b&#62; thanks you');

  expect(await ok(admin.send('DELETE', RECEIPT))).toMatchObject({ version, edited_languages: [] });
  expect(await receipt()).toContain('received your gift');
  expect(await app.count(`audit_entries where action like 'template.%'`)).toBe(3);
});
