import type {
  AuditRow,
  exportAuditTrail,
  exportLogs,
  LogRow,
} from '#common/console/api/admin-records.ts';
import {
  actionLabel,
  actorLabel,
  wordChanges,
  wordEvent,
  subjectLabel,
  type Lookup,
} from '#common/console/word-records.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { formatInstant } from '#common/platform/days.ts';
import { auditExport } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor, type Translate, type WordingKey } from '#server/platform/i18n/translate.ts';
import { exportList, fileName, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { auditListing } from './list-audit.ts';
import { logListing } from './list-logs.ts';

function lookupIn(t: Translate): Lookup {
  return (key) => {
    const text = t(key as WordingKey);
    return text === key ? undefined : text;
  };
}

function timeColumn(t: Translate, zone: string): ExportColumn<{ at: string }> {
  return {
    title: `${t('records.time')} (${zone})`,
    width: 24,
    cell: ({ at }) => formatInstant(new Date(at), zone),
  };
}

export async function exportAudit(
  ctx: LocalContext,
  query: ParsedInput<typeof exportAuditTrail>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { format, language = caller.language } = query;
  const t = translatorFor(language);
  const lookup = lookupIn(t);
  const side = (which: 'before' | 'after'): ExportColumn<AuditRow> => ({
    title: t(`records.${which}`),
    width: 50,
    cell: (row) =>
      wordChanges(lookup, row)
        .flatMap((change) => (change[which] ? `${change.field}: ${change[which]}` : []))
        .join('\n'),
  });
  const columns: ExportColumn<AuditRow>[] = [
    timeColumn(t, query.time_zone),
    { title: t('records.what'), width: 32, cell: (row) => actionLabel(lookup, row.action) },
    { title: t('records.about'), width: 30, cell: (row) => subjectLabel(lookup, row) },
    { title: t('records.who'), width: 24, cell: (row) => actorLabel(lookup, row) },
    { title: t('documents.church'), width: 26, cell: (row) => row.church?.name },
    { title: t('records.address'), width: 16, cell: (row) => row.address },
    side('before'),
    side('after'),
  ];
  const listing = auditListing(ctx.db, { ...caller, language }, query);
  await auditExport(ctx, caller, 'audit_trail', query.church_id, query);
  return exportList(ctx.db, listing, {
    name: fileName(t('records.file_audit'), undefined, query),
    format,
    columns,
  });
}

export async function exportLog(
  ctx: LocalContext,
  { params: { type }, query }: ParsedInput<typeof exportLogs>,
  caller: SignedInCaller,
): Promise<Download> {
  const { format, language = caller.language } = query;
  const t = translatorFor(language);
  const lookup = lookupIn(t);
  const columns: ExportColumn<LogRow>[] = [
    timeColumn(t, query.time_zone),
    { title: t('records.what'), width: 28, cell: (row) => wordEvent(lookup, type, row) },
    {
      title: t('records.who'),
      width: 24,
      cell: (row) => (row.who_hidden ? t('records.by.hidden') : row.who),
    },
    {
      title: t('documents.status'),
      width: 14,
      cell: ({ status }) => status && lookup(`records.status.${status}`),
    },
    { title: t('records.detail'), width: 50, cell: (row) => row.detail },
    { title: t('records.address'), width: 16, cell: (row) => row.address },
    { title: t('records.times'), width: 8, cell: (row) => row.times },
  ];
  const listing = logListing(ctx.db, caller.principal, type, query);
  await auditExport(ctx, caller, 'logs', undefined, query);
  return exportList(ctx.db, listing, {
    name: fileName(
      t('records.file_log'),
      t(`records.log.${type === 'sign-ins' ? 'sign_ins' : type}`)
        .toLowerCase()
        .replaceAll(' ', '-'),
      query,
    ),
    format,
    columns,
  });
}
