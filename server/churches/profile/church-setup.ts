import { updateChurchSetup, type ChurchSetup } from '#common/churches/api/admin-churches.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { administratorsOf, anyActive } from '#server/identity/church-users/administrators.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type Context } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { auditChurch } from '../core/church-store.ts';
import { cachedBanks } from '../core/find-banks.ts';
import { getChurch, lockChurch } from '../core/find-church.ts';
import { bankFinder } from '../core/match-bank.ts';
import { TREE_LOCK } from '../core/move-church.ts';
import { resolveAccount } from '../core/resolve-account.ts';
import {
  maskSetup,
  NO_ADMINISTRATOR,
  readSetup,
  assertNotInRun,
  setupIn,
  writeSetups,
} from '../core/setup-store.ts';
import type { Church, Setup } from '../core/tables/churches.ts';

type Sent = ParsedInput<typeof updateChurchSetup>['body'];

function refuseMissing(field: string): never {
  throw new ApiError('invalid_request', { details: [{ field, message: 'Is needed' }] });
}

export async function showSetup(db: Db, { id, currency }: Church): Promise<ChurchSetup> {
  const setup = setupIn(await readSetup(db, id));
  const bank =
    setup.bank === null
      ? undefined
      : bankFinder((await cachedBanks(db)).get(currency) ?? [])(setup.bank);
  return {
    bank_code: bank?.code ?? setup.bank,
    bank_name: bank?.name ?? setup.bank,
    account_number: setup.accountNumber,
    admin_name: setup.adminName,
    admin_email: setup.adminEmail,
    admin_phone: setup.adminPhone,
    version: versionOf(setup),
  };
}

/** Nothing if none was sent, or the one that it has. */
async function readPayout(
  ctx: Context,
  church: Church,
  { bank_code, account_number }: Sent,
  caller: SignedInCaller,
): Promise<Partial<Setup>> {
  if (bank_code === undefined && account_number === undefined) return {};
  if (!bank_code && !account_number) return { bank: null, accountNumber: null };
  if (church.status === 'approved') throw new ApiError('church_live', { field: 'account_number' });
  if (!bank_code || !account_number) refuseMissing(bank_code ? 'account_number' : 'bank_code');
  const held = await readSetup(ctx.db, church.id);
  if (held.bank === bank_code && held.accountNumber === account_number) return {};
  const account = await resolveAccount(
    ctx,
    { bank_code, account_number },
    church.currency,
    caller.principal.user._id,
  );
  return { bank: account.bank_code, accountNumber: account.account_number };
}

function readAdministrator({
  admin_name: name,
  admin_email: email,
  admin_phone: phone,
}: Sent): Partial<Setup> {
  if ([name, email, phone].every((each) => each === undefined)) return {};
  if (!name && !email && !phone) return NO_ADMINISTRATOR;
  if (!name) refuseMissing('admin_name');
  if (!email && !phone) throw new ApiError('contact_required', { field: 'admin_email' });
  return {
    adminName: name,
    adminEmail: email ? readEmail(email, 'admin_email') : null,
    adminPhone: phone ? readPhone(phone, 'admin_phone') : null,
  };
}

export async function saveChurchSetup(
  ctx: Context,
  id: string,
  sent: Sent,
  caller: SignedInCaller,
): Promise<void> {
  const church = await getChurch(ctx.db, id, 'id');
  const changes = { ...readAdministrator(sent), ...(await readPayout(ctx, church, sent, caller)) };
  await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    const { name, status } = await lockChurch(tx.db, id);
    if (changes.bank && status === 'approved') throw new ApiError('church_live');
    if (changes.adminName && anyActive(await administratorsOf(tx.db, id)))
      throw new ApiError('has_administrator', { field: 'admin_name' });
    await assertNotInRun(tx.db, id);
    const before = setupIn(await readSetup(tx.db, id));
    assertVersion(sent.version, before);
    const after = { ...before, ...changes };
    await writeSetups(tx.db, [{ ...after, churchId: id }]);
    await auditChurch(tx, caller, id, 'changed', {
      before: { name, ...maskSetup(before) },
      after: { name, ...maskSetup(after) },
    });
    await publishChange(tx, 'church', 'admins');
  });
}
