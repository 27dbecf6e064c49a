import { and, eq, ne, sql } from 'drizzle-orm';
import type { AdminChurchDetail, AdminChurchProfile } from '#common/churches/api/admin-churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { findSubmitted, showApplication } from '../applications/application-store.ts';
import { readEntries } from '../applications/list-entries.ts';
import { showContacts } from '../core/church-contacts.ts';
import { editableOf } from '../core/church-fields.ts';
import { ancestorsOf, getChurch } from '../core/find-church.ts';
import { applications } from '../core/tables/applications.ts';
import type { Church } from '../core/tables/churches.ts';
import { showPayoutChange } from '../profile/change-payout.ts';
import { showSetup } from '../profile/church-setup.ts';

async function profileOf(db: Db, church: Church): Promise<AdminChurchProfile> {
  return {
    ...showContacts(church),
    founded_on: church.foundedOn,
    region_id: church.regionId,
    time_zone: church.timeZone,
    currency: church.currency,
    ancestors: await ancestorsOf(db, church.id),
    version: versionOf(editableOf(church)),
  };
}

async function applicantOf(db: Db, accountId: string): Promise<AdminChurchDetail['applicant']> {
  const { account, name } = onlyRow(
    await db
      .select({ account: accounts, name: people.name })
      .from(accounts)
      .innerJoin(people, eq(people.id, accounts.personId))
      .where(eq(accounts.id, accountId)),
  );
  return { _id: account.id, name: name ?? '', email: account.email, phone: account.phone };
}

/** A church's id stands for the one open claim on it, unless it is to be taken `exact`ly. */
export async function showForReview(db: Db, id: string, exact = false): Promise<AdminChurchDetail> {
  const found = await findSubmitted(db, id);
  const application = exact && found?.id !== id && found?.status !== 'approved' ? undefined : found;
  const undecided = application?.status === 'approved' ? undefined : application;
  const entryId = undecided?.id ?? application?.churchId ?? id;
  const [entry] = await readEntries(db, sql`id = ${entryId}`);
  if (!entry) throw new ApiError('church_not_found', { field: 'id' });
  const church = undecided ? undefined : await getChurch(db, entryId);
  const claimedId = church?.id ?? undecided?.churchId;
  const rivals =
    claimedId &&
    and(
      eq(applications.churchId, claimedId),
      eq(applications.status, 'pending'),
      ne(applications.id, entryId),
    );
  return {
    ...entry,
    profile: church ? await profileOf(db, church) : null,
    setup: church && entry.stage ? await showSetup(db, church) : null,
    application: application ? await showApplication(db, application) : null,
    applicant: application?.accountId ? await applicantOf(db, application.accountId) : null,
    rival_count: rivals ? await db.$count(applications, rivals) : 0,
    payout_account: (church ?? undecided)?.payoutAccount ?? null,
    payout_change: await showPayoutChange(db, entryId),
    subaccount: church?.subaccountCode
      ? { code: church.subaccountCode, verified: church.subaccountVerified }
      : null,
  };
}
