import { eq } from 'drizzle-orm';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { MessageContent } from '#server/messaging/core/compose.ts';
import { layOutMail, type MailContent } from '#server/messaging/core/mail-layout.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { digest } from '#server/platform/tokens.ts';
import { statementItems, type RunRow } from '../core/tables/statements.ts';
import { periodFact, totalGiven, totalsBy } from '../history/draw-statement.ts';
import type { StatementLine } from '../history/read-statement.ts';
import { statementUrl } from '../history/statement-links.ts';
import { gatherStatements, orderOf, type Gathered, type Order } from './gather-statements.ts';
import type { Reader } from './plan-statements.ts';
import { factsOf } from './print-statements.ts';
import { statementPage } from './reopen-statement.ts';
import type { Revised } from './revise-statements.ts';

/** The totals are in the mail itself, and each gift is in the PDF that it links to. */
function composeStatement(
  tx: LocalContext,
  order: Order,
  statement: Gathered,
  language: Language,
  token: string,
): MailContent {
  const t = translatorFor(language);
  const { name: church, currency } = order.churchScope.church;
  const { lines } = statement;
  const amounts = (nameOf: (line: StatementLine) => string): [string, string][] =>
    totalsBy(lines, nameOf).map(([name, minor]) => [name, formatMoney(minor, currency)]);
  const methods = totalsBy(lines, ({ method }) => t(`documents.method_${method}`));
  return layOutMail({
    language,
    subject: `${church}: ${t('documents.statement')}`,
    heading: t('documents.statement'),
    intro: [
      t(lines.length > 0 ? 'documents.statement_note' : 'documents.no_gifts'),
      t('documents.without_anonymous'),
      ...(tx.config.demo ? [t('documents.demo')] : []),
    ].join(' '),
    rows: [
      [t('documents.church'), church],
      ...factsOf(t, order, statement).flatMap(([label, value]): [string, string][] =>
        value ? [[label, value]] : [],
      ),
      ...amounts((line) => nameIn(line.names, language)),
      [t('messages.total'), formatMoney(totalGiven(lines), currency)],
    ],
    action: {
      label: t('documents.open_statement'),
      url: statementUrl(tx, token),
    },
    footnote: [
      ...methods.map(([name, minor]) => `${name}: ${formatMoney(minor, currency)}.`),
      t('documents.link_lasts', { days: String(STATEMENTS_KEPT_DAYS) }),
    ].join(' '),
  });
}

/** For an address that nobody has confirmed. It tells of no giving, and holds neither second fact. */
function composeLink(
  tx: LocalContext,
  { churchScope, from, to }: Order,
  name: string,
  language: Language,
  token: string,
): MailContent {
  const t = translatorFor(language);
  const church = churchScope.church.name;
  return layOutMail({
    language,
    subject: `${church}: ${t('documents.statement')}`,
    heading: t('documents.statement'),
    intro: `${t('documents.statement_waits', { church, name })} ${t('documents.link_asks')}`,
    rows: [periodFact(t, from, to)],
    action: {
      label: t('documents.open_statement'),
      url: tx.config.publicUrl + statementPage(token),
    },
    footnote: t('documents.link_lasts', { days: String(STATEMENTS_KEPT_DAYS) }),
  });
}

/** An SMS is a link and no more, whoever has confirmed the number. */
function composeSms(
  tx: LocalContext,
  { churchScope }: Order,
  { member, confirmed }: Reader,
  language: Language,
  token: string,
): string {
  const values = { church: churchScope.church.name, name: member.name };
  const url = confirmed ? statementUrl(tx, token) : tx.config.publicUrl + statementPage(token);
  return `${translatorFor(language)('documents.statement_waits', values)} ${url}`;
}

/** Queues the messages of those of some statements that have a reader, and marks them done. Call in a transaction. */
export async function sendStatements(
  tx: LocalContext,
  run: RunRow,
  items: Revised[],
): Promise<void> {
  const order = await orderOf(tx.db, run);
  for (const each of await gatherStatements(tx.db, order, items)) {
    const { id, reader, lines } = each;
    if (!reader) continue;
    const token = tx.ids.reference();
    await tx.db
      .update(statementItems)
      .set({ done: true, tokenHash: digest(token), totalMinor: totalGiven(lines) })
      .where(eq(statementItems.id, id));
    const language = each.language ?? run.language;
    const mail = (): MailContent =>
      reader.confirmed
        ? composeStatement(tx, order, each, language, token)
        : composeLink(tx, order, reader.member.name, language, token);
    const content: MessageContent =
      reader.channel === 'sms'
        ? { channel: 'sms', text: composeSms(tx, order, reader, language, token) }
        : { channel: 'mail', ...mail() };
    await queueMessage(tx, {
      ...content,
      purpose: `statement:${id}`,
      recipient: reader.recipient,
      addressee: { entryId: reader.member.id },
    });
  }
}
