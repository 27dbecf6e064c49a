import { eq } from 'drizzle-orm';
import { formatPhone } from '#common/platform/phone.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Letterhead } from '#server/platform/documents/pdf.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { getChurch, ancestryOf } from './find-church.ts';

export async function letterheadOf(db: Db, churchId: string): Promise<Letterhead> {
  const { id, name, address, town, phone, email, logoId } = await getChurch(db, churchId);
  const above = (await ancestryOf(db, id)).slice(0, -1).reverse();
  const names = await Promise.all(above.map(async (each) => (await getChurch(db, each.id)).name));
  const [logo] =
    logoId === null ? [] : await db.select().from(uploads).where(eq(uploads.id, logoId));
  const contacts = [[address, town].filter(Boolean).join(', '), phone && formatPhone(phone), email];
  return {
    name,
    lines: [names, contacts].map((parts) => parts.filter(Boolean).join(' · ')).filter(Boolean),
    logo: logo?.content,
  };
}
