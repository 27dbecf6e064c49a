import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { formOf, ok, outcome, PDF, photo, test } from '#server/testing/test-accounts.ts';

const words = (title) => ({ title, body: `About ${title}` });

test('content is public only while published, in its order and language', async ({
  app,
  users,
}) => {
  const admin = await users.signIn('admin');
  const titles = async (path) => (await ok(users.guest.get(path))).data.map(({ title }) => title);
  async function publish(path, title) {
    const { _id } = await ok(admin.post(`admin/${path}`, { texts: { en: words(title) } }));
    return ok(admin.post(`admin/${path}/${_id}/publish`));
  }
  const draft = { _id: randomUUID(), texts: { en: words('Harvest'), de: words('Ernte') } };
  const post = await ok(admin.post('admin/blogs', draft));
  const at = `admin/blogs/${post._id}`;
  expect(await ok(admin.post('admin/blogs', draft))).toEqual(post);
  expect(
    (await admin.post('admin/blogs', { texts: { de: words('Ernte') } })).body.details[0].field,
  ).toBe('texts.en');
  expect([await titles('blogs'), await outcome(users.guest.get(`blogs/${post._id}`))]).toEqual([
    [],
    'not_found',
  ]);
  expect(await outcome(admin.post(`admin/faqs/${post._id}/publish`))).toBe('not_found');
  await ok(admin.post(`${at}/publish`));
  await publish('story', 'Roof');
  expect(await titles('blogs?language=de')).toEqual(['Roof', 'Ernte']);
  expect(await titles('blogs?language=pt&kind=news')).toEqual(['Harvest']);
  expect([
    (await ok(admin.get('admin/blogs?q=ernte'))).total,
    (await ok(admin.get('admin/blogs?q=title'))).total,
  ]).toEqual([1, 0]);

  const picture = (content) =>
    admin.put(`${at}/picture`, formOf({}, ['picture', 'a.jpg', content]));
  expect(await outcome(picture(PDF))).toBe('invalid_file');
  await ok(picture(await photo()));
  const { picture_url, version } = await ok(picture(await photo()));
  const shown = await ok(users.guest.get(picture_url.replace('/api/v2/', '')));
  expect([shown.toString('hex', 0, 2), shown.includes('Hidden Owner')]).toEqual(['ffd8', false]);
  const texts = { en: words('Thanksgiving') };
  expect(await outcome(admin.put(at, { texts, version: post.version }))).toBe('stale_edit');
  await ok(admin.put(at, { texts, version }));
  expect(await ok(users.guest.get(`blogs/${post._id}?language=de`))).toMatchObject({
    title: 'Thanksgiving',
    language: 'en',
  });
  await ok(admin.send('DELETE', at));
  expect(await app.count(`uploads where kind = 'picture'`)).toBe(0);

  const [first, , last] = [
    await publish('faqs', 'A'),
    await publish('faqs', 'B'),
    await publish('faqs', 'C'),
  ];
  await ok(admin.post(`admin/faqs/${last._id}/move`, { direction: 'up' }));
  await ok(admin.post(`admin/faqs/${first._id}/move`, { direction: 'up' }));
  expect(await titles('faqs')).toEqual(['A', 'C', 'B']);
  await ok(admin.post(`admin/faqs/${first._id}/unpublish`));
  await publish('testimonials', 'Efua Witness');
  expect([await titles('faqs'), await titles('testimonials')]).toEqual([
    ['C', 'B'],
    ['Efua Witness'],
  ]);
  expect(await users.stored('Efua Witness')).toEqual(['content_items: Efua Witness']);
});
