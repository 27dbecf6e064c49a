import type { ParsedInput } from '#common/api/call.ts';
import type { Download } from '#common/api/fields.ts';
import { downloadStatement } from '#common/api/member.ts';
import { dayIn, formatDay } from '#common/days.ts';
import { groupBy } from '#common/group-by.ts';
import { nameIn, type Language } from '#common/languages.ts';
import { CURRENCIES, type Currency } from '#common/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/money/format-money.ts';
import { sum } from '#common/money/split.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import { table } from '../../documents/pdf-table.ts';
import {
  facts,
  heading,
  INK,
  keyFigure,
  makePdf,
  paragraph,
  startLetter,
  style,
  type Letterhead,
  type Pdf,
} from '../../documents/pdf.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { refuseBackwards } from '../../lists/filters.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { getChurch } from '../churches/find-church.ts';
import { letterheadOf } from '../churches/letterhead.ts';
import { readSetting } from '../installation/settings.ts';
import { translatorFor } from '../messages/translate.ts';
import { readStatement, type StatementLine } from './read-statement.ts';

interface Part {
  letterhead: Letterhead;
  currency: Currency;
  lines: StatementLine[];
}

function totalOf(lines: StatementLine[]): number {
  return sum(lines.map((line) => line.given_minor));
}

async function drawGifts(pdf: Pdf, { currency, lines }: Part, language: Language): Promise<void> {
  const t = translatorFor(language);
  const amountTitle = `${t('documents.given')} (${CURRENCIES[currency].symbol})`;
  const total = formatAmount(totalOf(lines), currency);

  heading(pdf, t('documents.by_type'));
  const types = [...groupBy(lines, (line) => line.offering_type_id).values()].sort(
    (a, b) => totalOf(b) - totalOf(a),
  );
  await table(
    pdf,
    [
      { title: t('documents.offering_type'), share: 3 },
      { title: amountTitle, share: 1, figure: true },
    ],
    types.map((own) => [
      nameIn(onlyRow(own).names, language),
      formatAmount(totalOf(own), currency),
    ]),
    [[t('messages.total'), total]],
  );

  heading(pdf, t('documents.each_gift'));
  const typeOf = ({ names, refunded_minor: minor }: StatementLine): string =>
    nameIn(names, language) +
    (minor > 0
      ? ` (${t('documents.less_refund', { amount: formatAmount(minor, currency) })})`
      : '');
  await table(
    pdf,
    [
      { title: t('messages.date'), share: 3 },
      { title: t('messages.reference'), share: 6.5 },
      { title: t('documents.offering_type'), share: 6.5 },
      { title: amountTitle, share: 4.5, figure: true },
    ],
    lines.map((line) => [
      formatDay(line.gift_day),
      line.reference ?? '',
      typeOf(line),
      formatAmount(line.given_minor, currency),
    ]),
    [[t('messages.total'), '', '', total]],
  );
}

export async function printStatement(
  ctx: LocalContext,
  query: ParsedInput<typeof downloadStatement>['query'],
  { principal, address, language: usual }: SignedInCaller,
): Promise<Download> {
  const { db } = ctx;
  const { user, personId } = principal;
  const homeId = query.church_id ?? user.church?._id;
  const home = homeId === undefined ? undefined : await getChurch(db, homeId);
  const madeAt = ctx.clock.now();
  const today = dayIn(madeAt, home?.timeZone ?? 'UTC');
  const year = query.year ?? (query.to ?? today).slice(0, 4);
  const { language = usual, from = `${year}-01-01`, to = `${year}-12-31` } = query;
  refuseBackwards({ from, to });

  const all = await readStatement(db, personId, from, to, query.church_id);
  const parts: Part[] = [];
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
    subjectId: user._id,
    personId,
    address,
    after: { from, to },
  });

  const t = translatorFor(language);
  const title = t('documents.statement');
  const foot = t('documents.made_on', { date: formatDay(today) });
  return makePdf(
    { name: `${t('documents.file_statement')}-${from}-${to}`, title, language, foot, madeAt },
    async (pdf) => {
      for (const part of parts) {
        startLetter(pdf, part.letterhead, title);
        facts(pdf, [
          [t('documents.giver'), user.name],
          [
            t('documents.period'),
            t('documents.from_to', { from: formatDay(from), to: formatDay(to) }),
          ],
        ]);
        keyFigure(pdf, t('documents.given'), formatMoney(totalOf(part.lines), part.currency));
        pdf.y += 4;
        paragraph(
          style(pdf, 9, INK.soft),
          t(part.lines.length > 0 ? 'documents.statement_note' : 'documents.no_gifts'),
        );
        if (ctx.config.demo) paragraph(style(pdf, 9, INK.warn, 'bold'), t('documents.demo'));
        if (part.lines.length > 0) await drawGifts(pdf, part, language);
      }
    },
  );
}
