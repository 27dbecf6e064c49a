import { IMAGE_TYPES } from '#common/platform/uploads.ts';

const JPEG_QUALITY = 0.85;

/** Makes a picture small before it is sent over a weak connection. Anything else is left to the server. */
export async function shrinkImage(file: File, longestSidePx: number): Promise<File> {
  if (!IMAGE_TYPES.includes(file.type)) return file;
  try {
    const picture = await createImageBitmap(file);
    const scale = longestSidePx / Math.max(picture.width, picture.height);
    if (scale >= 1) return file;
    const size = {
      width: Math.ceil(picture.width * scale),
      height: Math.ceil(picture.height * scale),
    };
    const canvas = new OffscreenCanvas(size.width, size.height);
    const context = canvas.getContext('2d');
    if (!context) return file;
    // A JPEG has no transparency, and what is left unpainted comes out black.
    context.fillStyle = '#ffffff';
    context.fillRect(0, 0, size.width, size.height);
    context.drawImage(picture, 0, 0, size.width, size.height);
    const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY });
    return new File([blob], file.name, { type: blob.type });
  } catch {
    return file;
  }
}

export function toFormData(
  fields: Record<string, string | boolean>,
  fileField: string,
  files: File[],
): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, String(value));
  for (const file of files) form.append(fileField, file);
  return form;
}

/** Hands a file to the browser to keep. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
