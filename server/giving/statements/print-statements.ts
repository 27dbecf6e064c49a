import type { Download } from '#common/platform/api/fields.ts';
import { dayIn, formatDay } from '#common/platform/days.ts';
import { letterheadOf } from '#server/churches/core/letterhead.ts';
import type { RollEntry } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { makePdf, type Letterhead } from '#server/platform/documents/pdf.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';
import { fileName } from '#server/platform/lists/export-list.ts';
import type { RunRow } from '../core/tables/statements.ts';
import { drawStatement, periodFact, type StatementPart } from '../history/draw-statement.ts';
import {
  gatherStatements,
  type Addressee,
  type Gathered,
  type Order,
} from './gather-statements.ts';

const READ_AT_ONCE = 25;
/** Sharp enough in print. The PDF library stores a logo anew for each statement. */
const LOGO_PIXELS = 160;

export type Printing = Order & Pick<RunRow, 'itemised' | 'twoSided' | 'language'>;

export function statementFileName({ churchScope, from, to, language }: Printing): string {
  return fileName(translatorFor(language)('documents.file_statement'), churchScope.church.code, {
    from,
    to,
  });
}

async function smallLetterhead(db: Db, churchId: string): Promise<Letterhead> {
  const { logo, ...letterhead } = await letterheadOf(db, churchId);
  if (!logo) return letterhead;
  const { default: sharp } = await import('sharp');
  const small = sharp(logo)
    .resize(LOGO_PIXELS, LOGO_PIXELS, { fit: 'inside' })
    .flatten({ background: '#fff' });
  return { ...letterhead, logo: await small.jpeg({ quality: 85 }).toBuffer() };
}

/** Namesakes in one household are told apart by their member numbers, or else are numbered. */
function distinctName(entry: RollEntry, entries: RollEntry[]): string {
  const namesakes = entries.filter(({ searchName }) => searchName === entry.searchName);
  if (namesakes.length === 1) return entry.name;
  const haveNumbers = namesakes.every(({ memberNumber }) => memberNumber !== null);
  return `${entry.name} (${haveNumbers ? entry.memberNumber : namesakes.indexOf(entry) + 1})`;
}

export function factsOf(
  t: Translate,
  { from, to }: Order,
  { name, entries }: Gathered,
): StatementPart['facts'] {
  return entries.length > 1
    ? [
        [t('importer.column.household'), name],
        [t('documents.giver'), entries.map((each) => distinctName(each, entries)).join(', ')],
        periodFact(t, from, to),
      ]
    : [
        [t('documents.giver'), entries[0]?.name ?? name],
        [t('documents.member_number'), entries[0]?.memberNumber ?? null],
        periodFact(t, from, to),
      ];
}

/** Draws statements into one PDF. `onDrawn` hears of each few, with their totals, and may throw to stop it. */
export async function printStatements<Item extends Addressee>(
  { db, clock, config }: LocalContext,
  printing: Printing,
  items: Item[],
  onDrawn?: (drawn: (Item & Gathered)[]) => Promise<void>,
): Promise<Download> {
  const {
    churchScope: { church },
    language,
    itemised,
    twoSided,
  } = printing;
  const t = translatorFor(language);
  const letterhead = await smallLetterhead(db, church.id);
  const madeAt = clock.now();
  const foot = t('documents.made_on', { date: formatDay(dayIn(madeAt, church.timeZone)) });
  const shared = {
    letterhead,
    itemised,
    currency: church.currency,
    notes: [t('documents.without_anonymous')],
  };
  return makePdf(
    {
      name: statementFileName(printing),
      title: t('documents.statement'),
      language,
      foot,
      madeAt,
      background: onDrawn !== undefined,
    },
    async (pdf) => {
      for await (const batch of inBatches(items, READ_AT_ONCE)) {
        const gathered = await gatherStatements(db, printing, batch);
        for (const each of gathered.filter(({ entries }) => entries.length > 0)) {
          const { entries, lines } = each;
          const names =
            entries.length > 1
              ? new Map(entries.map((entry) => [entry.id, distinctName(entry, entries)]))
              : undefined;
          drawStatement(
            pdf,
            { ...shared, lines, names, facts: factsOf(t, printing, each) },
            language,
            config.demo,
          );
          pdf.endPart(`${each.name} · ${foot}`, twoSided);
          await pdf.flush();
        }
        await onDrawn?.(gathered);
      }
    },
  );
}
