import type { Db } from '../db/database.ts';
import { getUpload } from '../uploads/upload-store.ts';
import { readSetting } from './settings.ts';

/** The installation's own name and logo. */
export async function readLetterhead(db: Db): Promise<{ name: string; logo?: Uint8Array }> {
  const { name, logo_id: logoId } = await readSetting(db, 'branding');
  return {
    name,
    logo: logoId === null ? undefined : (await getUpload(db, 'logo', logoId)).content,
  };
}

/** Each is a square. A launcher may crop a maskable one to a circle, so its logo keeps well inside. */
export const ICONS = {
  small: { sidePx: 64, marginPx: 0 },
  thumb: { sidePx: 96, marginPx: 0 },
  apple: { sidePx: 180, marginPx: 14 },
  medium: { sidePx: 192, marginPx: 0 },
  large: { sidePx: 512, marginPx: 0 },
  maskable: { sidePx: 512, marginPx: 112 },
};
export type IconName = keyof typeof ICONS;

/** A new logo has a new id, so what is at this path never changes. */
export function iconPath(logoId: string, icon: IconName): string {
  return `/brand/${logoId}/${icon}.png`;
}

/** A church's logo, as the give form shows it. `large` in place of `thumb` is the one for a link's preview. */
export function logoPath(logoId: string): string {
  return `/logos/${logoId}/thumb.png`;
}

export async function drawIcon(db: Db, logoId: string, icon: IconName): Promise<Buffer> {
  const { sidePx, marginPx } = ICONS[icon];
  const inner = sidePx - 2 * marginPx;
  const background = '#ffffff';
  const { default: sharp } = await import('sharp');
  return sharp((await getUpload(db, 'logo', logoId)).content)
    .resize(inner, inner, { fit: 'contain', background })
    .extend({ top: marginPx, bottom: marginPx, left: marginPx, right: marginPx, background })
    .png({ palette: true })
    .toBuffer();
}
