import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { canText } from '#server/platform/read-contact.ts';
import type { RollEntry } from './tables/people.ts';

// The one rule for who may be contacted or charged: they are alive, have not opted out, and have a
// contact that works. It is read from the roll each time and copied nowhere, so it follows a status
// however that was set or undone. It is about people, never numbers: a widow may share her husband's.
// Opting out of bulk SMS is a separate choice, kept by number in `server/messaging/broadcasts/audience.ts`.

/** Whom a message or a charge is for. With neither id it is for nobody on a roll, such as a guest. */
export interface Addressee<Id = string | null> {
  accountId?: Id;
  /** It counts unless the account is linked to an entry, which then says who its owner is. */
  entryId?: Id;
}

/** Whether any roll that a person is on says that they have died. */
export function personHasDied(personId: SQLWrapper): SQL<boolean> {
  return sql`exists (select from roll_entries late where late.person_id = ${personId} and late.status = 'deceased')`;
}

/** Like `personHasDied`, for an addressee. An entry that has been merged away stands for the one that it joined. */
export function addresseeHasDied({
  accountId = null,
  entryId = null,
}: Addressee<SQLWrapper | string | null>): SQL<boolean> {
  return personHasDied(sql`coalesce(
    (select own.person_id from accounts way_in join roll_entries own using (person_id)
      where way_in.id = ${accountId} limit 1),
    (select named.person_id from roll_entries named
      where named.id = coalesce((select gone.entry_id from merged_entries gone where gone.id = ${entryId}), ${entryId})))`);
}

const readIfDead = lookup(
  { accountId: 'uuid', entryId: 'uuid' },
  {},
  (addressee) => sql`where ${addresseeHasDied(addressee)}`,
);

export async function hasDied(
  db: Db,
  { accountId = null, entryId = null }: Addressee,
): Promise<boolean> {
  return (await readIfDead(db, { accountId, entryId })).length > 0;
}

/** What the rule reads of an account. */
export interface AccountContacts {
  phone: string | null;
  phoneConfirmed: boolean;
  noticesBySms: boolean;
  email: string | null;
  emailConfirmed: boolean;
  noticesByEmail: boolean;
}

interface Reachable {
  entry?: Pick<RollEntry, 'status' | 'phone' | 'otherPhone' | 'email'> | null;
  account?: AccountContacts | null;
}

/**
 * Where receipts and reminders may go by a channel, if anywhere. An account's owner has chosen their
 * own contacts; of others the roll knows. A death is looked for again when the message is sent.
 */
export function addressFor({ entry, account }: Reachable, channel: 'sms' | 'email'): string | null {
  if (entry?.status === 'deceased') return null;
  if (account && channel === 'sms')
    return account.noticesBySms && account.phoneConfirmed ? account.phone : null;
  if (account) return account.noticesByEmail && account.emailConfirmed ? account.email : null;
  if (channel === 'email') return entry?.email ?? null;
  return [entry?.phone, entry?.otherPhone].find((phone) => phone && canText(phone)) ?? null;
}
