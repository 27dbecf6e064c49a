import { eq, sql, type SQL } from 'drizzle-orm';
import type { OptOut } from '#common/messaging/api/broadcasts.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import type { Caller } from '#server/platform/principal.ts';
import { broadcastRecipients, smsOptOuts, type RecipientRow } from '../core/tables/broadcasts.ts';
import { PROVED_PHONE } from './audience.ts';

type Holder = Pick<RecipientRow, 'phone' | 'personId'>;

function optOutsOf({ phone, personId }: Holder): SQL {
  return sql`(${smsOptOuts.phone} = ${phone} or ${smsOptOuts.personId} = ${personId})`;
}

export async function readOptOut(db: Db, holder: Holder): Promise<OptOut> {
  return {
    opted_out: (await db.$count(smsOptOuts, optOutsOf(holder))) > 0,
    phone: holder.phone && maskPhone(holder.phone),
  };
}

export async function findByToken(db: Db, token: string): Promise<RecipientRow> {
  const [recipient] = await db
    .select()
    .from(broadcastRecipients)
    .where(eq(broadcastRecipients.token, token.toUpperCase()));
  if (!recipient) throw new ApiError('not_found');
  return recipient;
}

export async function holderOf(db: Db, personId: string): Promise<Holder> {
  const { phone } = onlyRow(
    await queryRows<{ phone: string | null }>(
      db,
      sql`select coalesce(${PROVED_PHONE}, p.phone) as phone from people p left join accounts a on a.person_id = p.id
          where p.id = ${personId}`,
    ),
  );
  return { phone, personId };
}

/** `subject` is the message whose link was opened, or the account whose switch was turned. */
export function setOptOut(
  ctx: LocalContext,
  holder: Holder,
  optedOut: boolean,
  subject: { kind: 'broadcast' | 'account'; id: string },
  { address }: Caller,
): Promise<OptOut> {
  return inTransaction(ctx, async (tx) => {
    const { phone, personId } = holder;
    const before = await readOptOut(tx.db, holder);
    if (before.opted_out === optedOut) return before;
    if (!optedOut) await tx.db.delete(smsOptOuts).where(optOutsOf(holder));
    else if (phone === null) throw new ApiError('contact_not_confirmed');
    else
      await tx.db
        .insert(smsOptOuts)
        .values({ phone, personId, createdAt: tx.clock.now() })
        .onConflictDoNothing();
    await recordAudit(tx, {
      action: `${subject.kind}.${optedOut ? 'opted_out' : 'opted_in'}`,
      subjectId: subject.id,
      personId,
      // A link needs no sign-in, and so ties no address to a person.
      address: subject.kind === 'account' ? address : null,
      before: { opted_out: before.opted_out },
      after: { opted_out: optedOut },
    });
    return { ...before, opted_out: optedOut };
  });
}
