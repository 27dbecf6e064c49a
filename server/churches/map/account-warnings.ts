import { isDeepStrictEqual } from 'node:util';
import { sql } from 'drizzle-orm';
import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import type { AccountDoubt } from '#common/churches/churches.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { ancestorsOf, getChurch } from '../core/find-church.ts';
import { withoutLeadingZeros } from '../core/match-bank.ts';
import { holderMatchesChurch } from '../core/match-holder.ts';

/** A church or an application, with the account that it is about to be paid into. */
export interface Payee {
  /** Of the church, or of the application for a new one. */
  id: string;
  name: string;
  town: string | null;
  parentId: string | null;
  account: PayoutAccount;
  /** The bank knew the number only with zeros before it. */
  padded: boolean;
}

/** By number alone, since a church that is not live yet may have its bank only as it was typed. */
async function isUsedElsewhere(db: Db, { id, account }: Payee): Promise<boolean> {
  const others = await queryRows(
    db,
    sql`select id from (
          select id, payout_account->>'account_number' as number from churches
          union all select church_id, account_number from church_setups
          union all select coalesce(church_id, id), payout_account->>'account_number'
            from applications where status = 'pending'
        ) named
        where ltrim(number, '0') = ${withoutLeadingZeros(account.account_number)} and id <> ${id}
        limit 1`,
  );
  return others.length > 0;
}

async function placesOf(db: Db, { town, parentId }: Payee): Promise<string[]> {
  const above =
    parentId === null ? [] : [await getChurch(db, parentId), ...(await ancestorsOf(db, parentId))];
  return [town ?? '', ...above.map(({ name }) => name)];
}

/** Why a person must look at an account before gifts go to it. There is no doubt of one that they have confirmed. */
export async function findAccountWarnings(
  db: Db,
  payee: Payee,
  confirmed: PayoutAccount | null,
): Promise<AccountDoubt[]> {
  const { account, name, padded } = payee;
  if (isDeepStrictEqual(account, confirmed)) return [];
  const doubts: (AccountDoubt | false)[] = [
    confirmed !== null && 'changed',
    padded && 'padded',
    (await isUsedElsewhere(db, payee)) && 'used_twice',
    !holderMatchesChurch(account.account_name, name, await placesOf(db, payee)) && 'holder_unlike',
  ];
  return doubts.filter((doubt) => doubt !== false);
}
