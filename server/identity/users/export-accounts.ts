import type { exportUsers, ListedAccount } from '#common/identity/api/admin-users.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { nameIn } from '#common/platform/languages.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { exportList, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { accountListing, visibleUsers } from './list-accounts.ts';

export async function exportAccounts(
  ctx: LocalContext,
  { format, language, ...filters }: ParsedInput<typeof exportUsers>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const wording = language ?? caller.language;
  const t = translatorFor(wording);
  const rolesOf = (row: ListedAccount): string =>
    row.roles
      .map(({ names, church }) => nameIn(names, wording) + (church ? ` (${church.name})` : ''))
      .join(', ');
  const columns: ExportColumn<ListedAccount>[] = [
    { title: t('documents.name'), width: 28, cell: (row) => row.name },
    { title: t('people.type'), width: 14, cell: (row) => t(`people.types.${row.user_type}`) },
    { title: t('documents.email'), width: 30, cell: (row) => row.email },
    { title: t('documents.phone'), width: 18, cell: (row) => row.phone },
    { title: t('documents.church'), width: 28, cell: (row) => row.church?.name },
    { title: t('people.roles'), width: 32, cell: rolesOf },
    { title: t('documents.status'), width: 14, cell: (row) => t(`people.status.${row.status}`) },
    { title: t('people.joined'), width: 12, cell: (row) => ({ day: row.created_at.slice(0, 10) }) },
  ];
  await auditExport(ctx, caller, 'users', filters.church_id, { format });
  const listing = accountListing(ctx, visibleUsers(caller.principal), filters);
  return exportList(ctx.db, listing, { name: t('documents.file_users'), format, columns });
}
