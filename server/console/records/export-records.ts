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
import { translatorFor, type Translate, type WordingKey } from '#server/platform/i18n/translate.ts';
import {
  column,
  exportList,
  fileName,
  type ExportColumn,
} from '#server/platform/lists/export-list.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { auditListing } from './list-audit.ts';
import { logListing } from './list-logs.ts';

const BATCH_SIZE = 400;

function lookupIn(t: Translate): Lookup {
  return (key) => {
    const text = t(key as WordingKey);
    return text === key ? undefined : text;
  };
}

function timeColumn(t: Translate, zone: string): ExportColumn<{ at: string }> {
  return column(`${t('records.time')} (${zone})`, 24, ({ at }) =>
    formatInstant(new Date(at), zone),
  );
}

export async function exportAudit(
  ctx: LocalContext,
  query: ParsedInput<typeof exportAuditTrail>['query'],
  caller: SignedInCaller,
): Promise<Download> {
  const { format, language = caller.language } = query;
  const t = translatorFor(language);
  const lookup = lookupIn(t);
  const side = (which: 'before' | 'after'): ExportColumn<AuditRow> =>
    column(t(`records.${which}`), 50, (row) =>
      wordChanges(lookup, row)
        .flatMap((change) => (change[which] ? `${change.field}: ${change[which]}` : []))
        .join('\n'),
    );
  const columns: ExportColumn<AuditRow>[] = [
    timeColumn(t, query.time_zone),
    column(t('records.what'), 32, (row) => actionLabel(lookup, row.action)),
    column(t('records.about'), 30, (row) => subjectLabel(lookup, row)),
    column(t('records.who'), 24, (row) => actorLabel(lookup, row)),
    column(t('documents.church'), 26, (row) => row.church?.name),
    column(t('records.address'), 16, (row) => row.address),
    side('before'),
    side('after'),
  ];
  const listing = {
    ...auditListing(ctx.db, { ...caller, language }, query),
    batchSize: BATCH_SIZE,
  };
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
    column(t('records.what'), 28, (row) => wordEvent(lookup, type, row)),
    column(t('records.who'), 24, (row) => (row.who_hidden ? t('records.by.hidden') : row.who)),
    column(t('documents.status'), 14, ({ status }) => status && lookup(`records.status.${status}`)),
    column(t('records.detail'), 50, (row) => row.detail),
    column(t('records.address'), 16, (row) => row.address),
    column(t('records.times'), 8, (row) => row.times),
  ];
  const listing = { ...logListing(ctx.db, caller.principal, type, query), batchSize: BATCH_SIZE };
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
