import type { Db } from '../../db/database.ts';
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
