import type { LocalContext } from '#server/platform/context.ts';
import { storeUpload } from '#server/platform/uploads/upload-store.ts';

/** Invented: a cross before a rising sun. */
const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 32 32">
  <rect width="32" height="32" fill="#27346b"/>
  <circle cx="16" cy="26" r="11" fill="#f2b84b"/>
  <path d="M14.5 5h3v5h5v3h-5v13h-3V13h-5v-3h5z" fill="#fff"/>
  <path d="M0 32v-4q16-6 32 0v4z" fill="#1a2450"/>
</svg>`;

export async function storeSampleLogo(tx: LocalContext): Promise<string> {
  const { default: sharp } = await import('sharp');
  const content = await sharp(Buffer.from(DRAWING)).jpeg({ quality: 90 }).toBuffer();
  return storeUpload(tx, { kind: 'logo', name: 'logo.jpg', type: 'image/jpeg', content });
}
