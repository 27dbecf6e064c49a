import { PDF_TYPE } from '#common/uploads.ts';
import { ApiError } from '../../api-error.ts';
import type { UploadedFile } from '../../http/route.ts';
import type { Upload } from './tables.ts';

export type CleanFile = Pick<Upload, 'kind' | 'name' | 'type' | 'content'>;

const MAX_PIXELS = 50_000_000;
const MAX_NAME_LENGTH = 80;
const SIZES = {
  avatar: { width: 256, height: 256, fit: 'cover' },
  attachment: { width: 2000, height: 2000, fit: 'inside', withoutEnlargement: true },
  document: { width: 2400, height: 2400, fit: 'inside', withoutEnlargement: true },
  picture: { width: 1000, height: 1000, fit: 'inside', withoutEnlargement: true },
  logo: { width: 512, height: 512, fit: 'inside', withoutEnlargement: true },
} as const;

/** JPEG, PNG or WebP, by the first bytes. The decoder is never shown anything else, such as SVG. */
function isImage(content: Buffer): boolean {
  return /^(?:ffd8ff|89504e470d0a1a0a|52494646.{8}57454250)/u.test(content.toString('hex', 0, 12));
}

function isPdf(content: Buffer): boolean {
  return content.toString('latin1', 0, 5) === '%PDF-' && content.subarray(-2048).includes('%%EOF');
}

function named(given: string, extension: string): string {
  const stem = given
    .replace(/\.[^.]*$/u, '')
    .replace(/[^\p{L}\p{M}\p{N} _-]+/gu, '_')
    .trim();
  return `${Array.from(stem).slice(0, MAX_NAME_LENGTH).join('') || 'file'}.${extension}`;
}

/**
 * Judges a file by its content, never its name or declared type. A picture is decoded and written
 * again, which drops its location and anything hidden in it. An attachment or a document may also
 * be a PDF.
 */
export async function cleanUpload(
  { field, name, content }: UploadedFile,
  kind: Upload['kind'],
): Promise<CleanFile> {
  if ((kind === 'attachment' || kind === 'document') && isPdf(content))
    return { kind, name: named(name, 'pdf'), type: PDF_TYPE, content };
  const { default: sharp } = await import('sharp');
  const encoded =
    isImage(content) &&
    (await sharp(content, { limitInputPixels: MAX_PIXELS })
      .rotate()
      .resize(SIZES[kind])
      .flatten({ background: '#ffffff' })
      .jpeg({ quality: 82 })
      .toBuffer()
      .catch(() => false as const));
  if (!encoded) throw new ApiError('invalid_file', { field });
  return { kind, name: named(name, 'jpg'), type: 'image/jpeg', content: encoded };
}
