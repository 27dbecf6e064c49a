import { downloadStatement } from '#common/giving/api/member.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { dayIn, formatDay } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Language } from '#common/platform/languages.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { letterheadOf } from '#server/churches/core/letterhead.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { makePdf } from '#server/platform/documents/pdf.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { assertDateOrder } from '#server/platform/lists/filters.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { drawStatement, periodFact, type StatementPart } from './draw-statement.ts';
import { readStatement } from './read-statement.ts';

/** Whose statement it is, and from where it was asked for. */
interface Reader {
  accountId: string;
  personId: string;
  name: string;
  churchId: string | undefined;
  address: string;
  language: Language;
}

export function readerOf({
  principal: { user, personId },
  address,
  language,
}: SignedInCaller): Reader {
  return {
    accountId: user._id,
    personId,
    name: user.name,
    churchId: user.church?._id,
    address,
    language,
  };
}

export async function printStatement(
  ctx: LocalContext,
  query: ParsedInput<typeof downloadStatement>['query'],
  { accountId, personId, name, address, language: usual, ...reader }: Reader,
): Promise<Download> {
  const { db } = ctx;
  const homeId = query.church_id ?? reader.churchId;
  const home = homeId === undefined ? undefined : await getChurch(db, homeId);
  const madeAt = ctx.clock.now();
  const today = dayIn(madeAt, home?.timeZone ?? 'UTC');
  const year = query.year ?? (query.to ?? today).slice(0, 4);
  const { language = usual, from = `${year}-01-01`, to = `${year}-12-31` } = query;
  assertDateOrder({ from, to });

  const all = await readStatement(db, personId, from, to, query.church_id);
  const parts: Pick<StatementPart, 'letterhead' | 'currency' | 'lines'>[] = [];
  // Each church states only what it received, and no total mixes currencies.
  for (const lines of groupBy(all, (line) => line.church_id + line.currency).values()) {
    const { church_id: churchId, currency } = onlyRow(lines);
    parts.push({ letterhead: await letterheadOf(db, churchId), currency, lines });
  }
  if (parts.length === 0) {
    const letterhead = home
      ? await letterheadOf(db, home.id)
      : { ...(await readSetting(db, 'branding')), lines: [] };
    parts.push({ letterhead, currency: home?.currency ?? 'GHS', lines: [] });
  }
  await recordAudit(ctx, {
    action: 'account.statement_made',
    subjectId: accountId,
    personId,
    address,
    after: { from, to },
  });

  const t = translatorFor(language);
  const title = t('documents.statement');
  const foot = t('documents.made_on', { date: formatDay(today) });
  return makePdf(
    { name: `${t('documents.file_statement')}-${from}-${to}`, title, language, foot, madeAt },
    (pdf) => {
      const about: StatementPart['facts'] = [[t('documents.giver'), name], periodFact(t, from, to)];
      for (const part of parts)
        drawStatement(
          pdf,
          { ...part, facts: about, itemised: true, notes: [] },
          language,
          ctx.config.demo,
        );
    },
  );
}
