import { exportChurchPlans, type ChurchPlan } from '#common/giving/api/church-plans.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportList,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { churchPlanListing } from './church-plans.ts';
import { giftColumns } from './export-church-gifts.ts';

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
  ): ExportColumn<ChurchPlan> =>
    column(t(title), 12, ({ [name]: value }) => value && { day: value });
  const columns: ExportColumn<ChurchPlan>[] = [
    ...giftColumns(language),
    column(t('documents.currency'), 10, (row) => row.currency),
    column(t('documents.amount'), 14, (row) => ({
      minor: row.total_minor,
      currency: row.currency,
    })),
    column(t('books.how_often'), 18, (row) => t(`books.frequency.${row.frequency}`)),
    column(t('documents.method'), 16, (row) => t(`documents.method_${row.method.kind}`)),
    column(t('documents.status'), 14, (row) => t(`books.plan_status.${row.status}`)),
    column(
      t('church.trouble'),
      24,
      ({ problem }) => problem && t(`church.plan_problem.${problem}`),
    ),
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
