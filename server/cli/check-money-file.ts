import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { dayIn } from '#common/platform/days.ts';
import { isIsoCurrency } from '#common/platform/money/iso-currencies.ts';
import type { ImportColumns } from '#server/imports/core/import-kind.ts';
import type { MoneyFileSetting } from '#server/imports/core/money-file.ts';
import { GIVING_COLUMNS, readGiving } from '#server/imports/giving/read-giving.ts';
import { readStatement } from '#server/imports/statements/read-statement.ts';
import { STATEMENT_COLUMNS } from '#server/imports/statements/statement-columns.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Settings } from '#server/platform/environment.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { countryOf } from '#server/platform/read-contact.ts';
import {
  describeGiving,
  describeStatement,
  givingJson,
  statementJson,
} from './describe-money-file.ts';
import { choicesOf, type ImportFlags } from './import-answers.ts';
import { churchWithCode, hasDatabase, readSheet } from './import-input.ts';

export interface MoneyFlags extends ImportFlags {
  currency?: string;
  account?: string;
  json?: boolean;
}

const CHUNK_LENGTH = 64 * 1024;

/** A church says which currency the file must be in, and how its phone numbers are written. */
async function settingFor(
  settings: Settings,
  flags: MoneyFlags,
  columns: ImportColumns,
): Promise<MoneyFileSetting> {
  const { church: code } = flags;
  const currency = flags.currency?.toUpperCase();
  if (currency !== undefined && !isIsoCurrency(currency))
    throw new OperatorError(
      `--currency takes a code of ISO 4217, such as GHS or EUR, and not "${flags.currency}".`,
    );
  const known = { currency, choices: choicesOf(flags, columns), today: dayIn(new Date(), 'UTC') };
  if (code === undefined || !hasDatabase(settings)) return known;
  const { withDatabase } = await import('./without-server.ts');
  const church = await withDatabase(settings, (ctx) => churchWithCode(ctx, code));
  return { ...known, currency: currency ?? church.currency, country: countryOf(church) };
}

/** A long file's lines are never held as one text. */
async function print(lines: Iterable<string>): Promise<void> {
  let chunk = '';
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
    chunk = '';
  }
  process.stdout.write(chunk);
}

/** Reads a statement or past giving, and says what it holds. It changes nothing. */
export async function checkMoneyFile(
  settings: Settings,
  kind: 'statement' | 'giving',
  file: string,
  flags: MoneyFlags,
): Promise<void> {
  // A long file then takes a fifth less memory, and a little more time.
  setFlagsFromString('--optimize-for-size');
  const setting = await settingFor(
    settings,
    flags,
    kind === 'statement' ? STATEMENT_COLUMNS : GIVING_COLUMNS,
  );
  const check = async (): Promise<[isReady: boolean, output: Iterable<string>]> => {
    const content = await readSheet(file);
    if (kind === 'giving') {
      const giving = await readGiving(content, setting);
      return [giving.ready, (flags.json ? givingJson : describeGiving)(giving)];
    }
    const statement = await readStatement(content, { ...setting, account: flags.account });
    return [statement.ready, (flags.json ? statementJson : describeStatement)(statement)];
  };
  const [isReady, output] = await check().catch(async (error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    if (flags.json) await print([JSON.stringify({ ready: false, error: error.body })]);
    throw new OperatorError(error.message);
  });
  await print(output);
  if (!isReady) throw new OperatorError('The file cannot be used as it is.');
  if (!flags.json) await print(['This was a dry run. Nothing was imported.']);
}
