import sharp from 'sharp';
import { expect, test } from 'vitest';
import { cleanUpload } from './clean-upload.ts';

const blank = (width, height, alpha = 1) =>
  sharp({ create: { width, height, channels: 4, background: { r: 0, g: 0, b: 0, alpha } } });
const clean = async (content, kind = 'attachment') =>
  cleanUpload({ field: 'file', name: 'a', content: await content }, kind);
const refusal = (content) =>
  clean(content).then(
    () => 'ok',
    ({ body }) => body.code,
  );
const plainJpeg = (width, height) =>
  blank(width, height).jpeg({ optimiseCoding: false }).toBuffer();

test('a picture with too many pixels is told apart from a damaged one', async () => {
  expect(await refusal(plainJpeg(8000, 8000))).toBe('picture_too_large');
  expect(await refusal((await plainJpeg(800, 800)).subarray(0, 2000))).toBe('invalid_file');
  expect(await refusal(Buffer.from('ffd8ff00', 'hex'))).toBe('invalid_file');
});

test("a phone's photo of 50 megapixels is taken", async () => {
  expect(await refusal(plainJpeg(8192, 6144))).toBe('ok');
});

test.for(
  Object.entries({
    PNG: (picture) => picture.png(),
    'PNG with a palette': (picture) => picture.png({ palette: true }),
    'grey PNG': (picture) => picture.toColourspace('b-w').png(),
    '16-bit PNG': (picture) => picture.toColourspace('rgb16').png(),
    WebP: (picture) => picture.webp(),
  }),
)('a transparent %s gets white behind it', async ([, encode]) => {
  for (const kind of ['attachment', 'avatar', 'logo']) {
    const { content } = await clean(encode(blank(2100, 40, 0)).toBuffer(), kind);
    expect(Math.min(...new Set(await sharp(content).raw().toBuffer()))).toBeGreaterThan(253);
  }
});
