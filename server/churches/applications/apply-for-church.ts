import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import { saveApplication, type Application } from '#common/churches/api/onboarding.ts';
import { MAX_DOCUMENTS } from '#common/churches/churches.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { lockAccount } from '#server/identity/core/account-store.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload, type CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import { fitsUnder } from '../core/add-church.ts';
import { changeContacts, changeLogo } from '../core/church-contacts.ts';
import { readTimeZone, refuseUnknownRegion } from '../core/church-fields.ts';
import { getChurch } from '../core/find-church.ts';
import { resolveAccount, type TypedAccount } from '../core/resolve-account.ts';
import {
  applicationDocuments,
  applications,
  type ApplicationRow,
} from '../core/tables/applications.ts';
import {
  blankApplication,
  documentsOf,
  findOpenApplication,
  getDocument,
  lockApplication,
  missingFrom,
  refuseTakenPlace,
  showApplication,
  showOwnApplication,
  updateApplication,
} from './application-store.ts';

type Sent = ParsedInput<typeof saveApplication>['body'];
type Placed = Pick<ApplicationRow, 'churchId' | 'name' | 'level' | 'parentId' | 'regionId'>;

function chosenId(sent: string | null | undefined, before: string | null): string | null {
  return sent === undefined ? before : sent || null;
}

async function readPlace(db: Db, before: ApplicationRow, sent: Sent): Promise<Placed> {
  const churchId = chosenId(sent.church_id, before.churchId);
  if (churchId !== null) {
    const { name, level, parentId, regionId, status } = await getChurch(db, churchId);
    if (sent.church_id && status !== 'unclaimed')
      throw new ApiError('church_taken', { field: 'church_id' });
    return { churchId, name, level, parentId, regionId };
  }
  const { name = before.name, level = before.level } = sent;
  const parentId = chosenId(sent.parent_id, level === before.level ? before.parentId : null);
  const parent = parentId === null ? null : await getChurch(db, parentId, 'parent_id');
  if (parent && (level === null || !fitsUnder(level, parent)))
    throw new ApiError('wrong_level', { field: 'parent_id' });
  const regionId = level === 'area' ? chosenId(sent.region_id, before.regionId) : null;
  await refuseUnknownRegion(db, regionId);
  return { churchId, name, level, parentId, regionId };
}

function typedAccountIn({ bank_code, account_number }: Sent): TypedAccount | undefined {
  if (bank_code !== undefined && account_number !== undefined) return { bank_code, account_number };
  if (bank_code === undefined && account_number === undefined) return undefined;
  throw new ApiError('invalid_request', {
    details: [{ field: bank_code ? 'account_number' : 'bank_code', message: 'Is needed' }],
  });
}

async function lockEditable(tx: Db, accountId: string): Promise<ApplicationRow | undefined> {
  const open = await findOpenApplication(tx, accountId);
  const locked = open && (await lockApplication(tx, open.id));
  if (locked?.status === 'pending' || locked?.status === 'approved')
    throw new ApiError('application_locked');
  return locked;
}

async function submit(
  tx: LocalContext,
  application: ApplicationRow,
  caller: SignedInCaller,
): Promise<ApplicationRow> {
  const { id, status, churchId, level, parentId } = application;
  const details = missingFrom(application).map((field) => ({ field, message: 'Is needed' }));
  if (details.length > 0) throw new ApiError('application_incomplete', { details });
  await refuseTakenPlace(tx.db, application);
  await auditStaff(tx, caller, {
    action: 'application.submitted',
    subjectId: id,
    churchId,
    before: { status },
    after: { status: 'pending', level, parent_id: parentId },
  });
  await publishChange(tx, 'session', caller.principal.user._id);
  await publishChange(tx, 'church', 'admins');
  return updateApplication(tx.db, id, {
    status: 'pending',
    declineReason: null,
    submittedAt: tx.clock.now(),
  });
}

/** What had to be checked outside a transaction. */
interface Checked {
  currency: Currency;
  payoutAccount?: PayoutAccount;
  files: CleanFile[];
}

export async function saveIntoDraft(
  tx: LocalContext,
  sent: Sent,
  { currency, payoutAccount, files }: Checked,
  caller: SignedInCaller,
): Promise<ApplicationRow> {
  const account = await lockAccount(tx.db, caller.principal.user._id);
  const before =
    (await lockEditable(tx.db, account.id)) ??
    onlyRow(await tx.db.insert(applications).values(blankApplication(tx, account)).returning());
  const { id } = before;
  const documents = files.filter(({ kind }) => kind === 'document');
  if ((await documentsOf(tx.db, id)).length + documents.length > MAX_DOCUMENTS)
    throw new ApiError('too_many_documents', { field: 'documents' });
  for (const document of documents)
    await tx.db
      .insert(applicationDocuments)
      .values({ applicationId: id, uploadId: await storeUpload(tx, document) });

  const draft = await updateApplication(tx.db, id, {
    ...(await readPlace(tx.db, before, sent)),
    ...changeContacts(before, sent),
    logoId: await changeLogo(
      tx,
      before.logoId,
      files.find(({ kind }) => kind === 'logo'),
      sent.remove_logo,
    ),
    timeZone: sent.time_zone ? readTimeZone(sent.time_zone) : before.timeZone,
    currency,
    payoutAccount: payoutAccount ?? (currency === before.currency ? before.payoutAccount : null),
  });
  if (!sent.draft) return submit(tx, draft, caller);
  await auditStaff(tx, caller, {
    action: 'application.saved',
    subjectId: id,
    after: { fields: Object.keys(sent), files: files.length },
  });
  return draft;
}

/** Saves what was sent into the caller's draft and, unless it is to stay one, submits it. All or nothing. */
export async function applyForChurch(
  ctx: Context,
  sent: Sent,
  uploaded: UploadedFile[],
  caller: SignedInCaller,
): Promise<Application> {
  const { user } = caller.principal;
  if (user.user_type === 'admin') throw new ApiError('forbidden');
  const seen = await findOpenApplication(ctx.db, user._id);
  if (seen?.status === 'pending') throw new ApiError('application_locked');
  const files = await Promise.all(
    uploaded.map((each) => cleanUpload(each, each.field === 'logo' ? 'logo' : 'document')),
  );
  const currency = sent.currency ?? seen?.currency ?? 'GHS';
  const typed = typedAccountIn(sent);
  const payoutAccount = typed && (await resolveAccount(ctx, typed, currency, user._id));
  return showApplication(
    ctx.db,
    await inTransaction(ctx, (tx) =>
      saveIntoDraft(tx, sent, { currency, payoutAccount, files }, caller),
    ),
  );
}

export async function removeDocument(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<Application> {
  const accountId = caller.principal.user._id;
  await inTransaction(ctx, async (tx) => {
    const application = await lockEditable(tx.db, accountId);
    await deleteUpload(tx.db, (await getDocument(tx.db, application, id)).id);
    await auditStaff(tx, caller, {
      action: 'application.document_removed',
      subjectId: application?.id ?? id,
    });
  });
  return showOwnApplication(ctx, accountId);
}
