import { exportChurchPlans, type ChurchPlan } from '#common/giving/api/church-plans.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { exportList, fileName, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { giftColumns } from './export-church-gifts.ts';
import { churchPlanListing } from './list-church-plans.ts';

export async function exportPlanList(
  ctx: LocalContext,
  churchScope: ChurchScope | null,
  { format, language: asked, ...filters }: ParsedInput<typeof exportChurchPlans>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const language = asked ?? caller.language;
  const t = translatorFor(language);
  const day = (
    title: WordingKey,
    name: keyof ChurchPlan & `${string}_day`,
  ): ExportColumn<ChurchPlan> => ({
    title: t(title),
    width: 12,
    cell: ({ [name]: value }) => value && { day: value },
  });
  const columns: ExportColumn<ChurchPlan>[] = [
    ...giftColumns(language),
    { title: t('documents.currency'), width: 10, cell: (row) => row.currency },
    {
      title: t('documents.amount'),
      width: 14,
      cell: (row) => ({ minor: row.total_minor, currency: row.currency }),
    },
    {
      title: t('books.how_often'),
      width: 18,
      cell: (row) => t(`books.frequency.${row.frequency}`),
    },
    {
      title: t('documents.method'),
      width: 16,
      cell: (row) => t(`documents.method_${row.method.kind}`),
    },
    {
      title: t('documents.status'),
      width: 14,
      cell: (row) => t(`books.plan_status.${row.status}`),
    },
    {
      title: t('church.trouble'),
      width: 24,
      cell: ({ problem }) => problem && t(`church.plan_problem.${problem}`),
    },
    day('books.first_day', 'start_day'),
    day('books.last_day', 'end_day'),
    day('church.last_paid', 'last_paid_day'),
    day('church.next_due', 'next_day'),
  ];
  await auditExport(ctx, caller, 'plans', churchScope?.church.id, { format });
  return exportList(ctx.db, churchPlanListing(ctx, caller.principal, churchScope, filters), {
    name: fileName(t('books.file_plans'), churchScope?.church.code, {}),
    format,
    columns,
  });
}
