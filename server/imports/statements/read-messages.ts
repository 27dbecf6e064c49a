import { MAX_IMPORT_ROWS } from '#common/imports/imports.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inSlices } from '#server/platform/give-way.ts';
import { currencyMarked } from '../core/currency-marks.ts';
import { cleanCell, KEPT_LENGTH } from '../core/grid.ts';
import { dayColumn } from '../core/money-columns.ts';
import { Findings } from '../core/money-file.ts';
import { amountStyle, readAmount, splitAmount } from '../core/read-amount.ts';
import { splitCounterparty } from './counterparty.ts';
import * as patterns from './message-patterns.ts';
import {
  changeOf,
  draftLine,
  type DraftLine,
  type DraftStatement,
  type StatementSetting,
} from './statement.ts';

const DAY = dayColumn([]);
const OPENING_LENGTH = 32_000;

interface Message {
  row: number;
  text: string;
}

function has(text: string, pattern: RegExp): boolean {
  return text.search(pattern) >= 0;
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, captured = '']) => captured);
}

export function looksLikeMessages(text: string): boolean {
  const opening = text.slice(0, OPENING_LENGTH).split(/\s+/u).join(' ');
  return has(opening, patterns.MOVEMENT);
}

/** A message ends at an empty line, or where a line begins the next. Never within a line, where a payer's words are. */
async function splitMessages(text: string): Promise<Message[]> {
  const messages: Message[] = [];
  let open: Message | undefined;
  let row = 0;
  const lines = text.split(/\r\n?|\n/u, 5 * MAX_IMPORT_ROWS + 1);
  if (lines.length > 5 * MAX_IMPORT_ROWS) throw new ApiError('spreadsheet_too_long');
  for await (const batch of inSlices(lines)) {
    for (const written of batch) {
      row += 1;
      const line = cleanCell(written.trim().slice(0, KEPT_LENGTH));
      if (!/[\p{L}\p{N}]/u.test(line)) open = undefined;
      else if (open && !beginsAnother(open.text, line)) open.text += ` ${line}`;
      else messages.push((open = { row, text: line }));
      if (open && written.trim().length > KEPT_LENGTH) open.text += '…';
    }
  }
  return messages;
}

function beginsAnother(message: string, line: string): boolean {
  return (
    message.length > KEPT_LENGTH ||
    has(line, patterns.CONFIRMED) ||
    (has(line, patterns.MOVEMENT) && has(message, patterns.MOVEMENT))
  );
}

/** The payer's words, and the message without them, so that they are never taken for an id or a fee. */
function splitReference(text: string): [reference: string, rest: string] {
  const found = patterns.REFERENCES.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!found) return ['', text];
  return [(found[1] ?? '').replace(/^[ .-]+|(?<![ .])[ .]+$/gu, ''), text.replace(found[0], '')];
}

function readMessage(
  { row, text }: Message,
  findings: Findings,
  setting: StatementSetting,
): DraftLine | undefined {
  const [reference, rest] = splitReference(text);
  const [movement, another] = rest.matchAll(patterns.MOVEMENT);
  const confirmed = captures(rest, patterns.CONFIRMED);
  const [id, otherId] = new Set(
    confirmed.length > 0 ? confirmed : captures(rest, patterns.LABELLED_ID),
  );
  const [balance, otherBalance] = new Set(captures(rest, patterns.BALANCE));
  // Two messages that ran together leave the second one in the first one's reference.
  const isSeveral =
    another ?? otherId ?? otherBalance ?? (has(reference, patterns.LABELLED_ID) || undefined);
  const isPlain = !isSeveral && text.length <= KEPT_LENGTH && !patterns.UNSETTLED.test(rest);
  const isFailed = isPlain && patterns.FAILED.test(rest);
  if (
    isFailed ||
    (!movement && !(id && patterns.ANY_MONEY.test(rest)) && text.length <= KEPT_LENGTH)
  ) {
    findings.skip(row, isFailed ? 'failed' : 'note');
    return undefined;
  }
  if (!movement || !id || !isPlain) {
    findings.refuse(row, null, text, 'unknown_message');
    return undefined;
  }

  const { in: received, inFirst, out, outFirst } = movement.groups ?? {};
  const written = received ?? inFirst ?? out ?? outFirst ?? '';
  findings.currency ??= currencyMarked(splitAmount(written)?.mark ?? '') ?? null;
  const style = amountStyle(findings.currency, new Set(), 'point');
  const amountOf = (column: 'amount' | 'fee' | 'balance', cell: string): number =>
    findings.take(row, column, cell, readAmount(cell, style)) ?? 0;
  const amountMinor = amountOf('amount', written);
  const day = patterns.DAY.exec(rest)?.[1];
  const party = patterns.COUNTERPARTY.exec(rest.slice(movement.index + movement[0].length))?.[1];
  const dateSetting = { dateOrder: 'day_first', today: setting.today, isRecent: true } as const;
  return draftLine(row, (received ?? inFirst) ? amountMinor : 0 - amountMinor, {
    ...splitCounterparty(party ?? '', setting.country),
    day: day === undefined ? null : findings.take(row, 'date', day, DAY.read(day, dateSetting)),
    fee_minor: captures(rest, patterns.FEES).reduce((sum, fee) => sum + amountOf('fee', fee), 0),
    reference,
    transaction_id: id,
    balance_minor: balance === undefined ? null : amountOf('balance', balance),
  });
}

/** The lines whose balance does not follow from the one before, each with the balance that would. */
function gapsIn(lines: DraftLine[]): [DraftLine, number][] {
  return lines.flatMap((line, index): [DraftLine, number][] => {
    const beforeMinor = lines[index - 1]?.balance_minor ?? null;
    if (beforeMinor === null || line.balance_minor === null) return [];
    const expectedMinor = beforeMinor + changeOf([line]);
    return expectedMinor === line.balance_minor ? [] : [[line, expectedMinor]];
  });
}

/** A wallet's SMS, as they are pasted. They may be only some of its messages, so a gap in the balance is only a caution. */
export async function readMessages(
  text: string,
  setting: StatementSetting,
): Promise<DraftStatement> {
  const findings = new Findings(setting.currency);
  const byId = new Map<string | null, DraftLine>();
  for await (const batch of inSlices(await splitMessages(text))) {
    for (const message of batch) {
      const line = readMessage(message, findings, setting);
      if (!line) continue;
      const earlier = byId.get(line.transaction_id);
      if (!earlier) byId.set(line.transaction_id, line);
      else if (earlier.amount_minor === line.amount_minor)
        findings.skip(line.row, 'repeated', line.amount_minor);
      else
        findings.refuse(
          line.row,
          'transaction_id',
          line.transaction_id ?? '',
          'duplicate',
          String(earlier.row),
        );
    }
  }
  const pasted = [...byId.values()];
  const reversed = pasted.toReversed();
  const lines = gapsIn(reversed).length < gapsIn(pasted).length ? reversed : pasted;
  for (const [{ row, balance_minor: balanceMinor }, expectedMinor] of findings.isClean
    ? gapsIn(lines)
    : [])
    findings.warn(
      row,
      'balance',
      findings.figures(balanceMinor ?? 0),
      'balance_gap',
      findings.figures(expectedMinor),
    );
  return { lines, findings };
}
