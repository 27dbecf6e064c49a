import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import type { ChurchWallet } from '#common/churches/api/church-fields.ts';
import { setChurchWallet } from '#common/churches/api/church-profile.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { parseGhanaMobile, toNationalGhana } from '#common/platform/phone.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { alertStaff } from '#server/identity/core/notify.ts';
import { verifyPassword } from '#server/identity/core/passwords.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { auditChurch } from '../core/church-store.ts';
import { lockChurch } from '../core/find-church.ts';
import { churches } from '../core/tables/churches.ts';

const MERCHANT_NUMBER = /^[1-9]\d{4,7}$/u;

/** As a giver would type it into their wallet's menu. */
function readNumber(typed: string): string {
  const digits = typed.replace(/\s/gu, '');
  if (MERCHANT_NUMBER.test(digits)) return digits;
  const phone = parseGhanaMobile(typed);
  if (!phone) throw new ApiError('invalid_phone', { field: 'wallet.number' });
  return toNationalGhana(phone);
}

function masked(wallet: ChurchWallet | null): object {
  return { wallet: wallet && maskPhone(wallet.number) };
}

/** Givers send money to it past our books, so it takes a password, and nobody changes it unseen. */
export async function changeWallet(
  ctx: LocalContext,
  churchId: string,
  { wallet: sent, password }: ParsedInput<typeof setChurchWallet>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const { user } = caller.principal;
  const wallet = sent && {
    number: readNumber(sent.number),
    holder: sent.holder,
    ...(sent.reference && { reference: sent.reference }),
  };
  await verifyPassword(ctx, user._id, password);

  await inTransaction(ctx, async (tx) => {
    const before = await lockChurch(tx.db, churchId);
    if (isDeepStrictEqual(before.wallet, wallet)) return;
    await tx.db.update(churches).set({ wallet }).where(eq(churches.id, churchId));
    await auditChurch(tx, caller, churchId, 'profile_changed', {
      before: masked(before.wallet),
      after: { ...masked(wallet), changed: ['wallet'] },
    });
    await publishToChurches(tx, [churchId]);

    const notice = { values: { church: before.name }, link: `/church/settings?church=${churchId}` };
    for (const other of await staffOf(tx.db, churchId))
      if (other.id !== user._id) await alertStaff(tx, other, 'wallet_changed', notice);
  });
}
