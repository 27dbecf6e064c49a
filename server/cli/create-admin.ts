import { createInterface } from 'node:readline/promises';
import { inviteAdmin } from '#common/api/administration.ts';
import { MAX_PASSWORD_LENGTH } from '#common/passwords.ts';
import { ApiError } from '../api-error.ts';
import { configFrom } from '../configure.ts';
import { inTransaction, systemClock, type LocalContext } from '../context.ts';
import { openDatabase } from '../db/open-database.ts';
import { randomIds } from '../ids.ts';
import { createLog } from '../log.ts';
import { shipReferenceData } from '../modules.ts';
import { prepareInvitation } from '../modules/administration/invite-admin.ts';
import { recordAudit } from '../modules/audit/record-audit.ts';
import { resetPassword } from '../modules/auth/reset-password.ts';
import { claimDatabase, originOf } from '../modules/installation/claim-database.ts';
import { readEmail } from '../modules/people/read-contact.ts';
import { FULL_ADMIN } from '../modules/permissions/ship-roles.ts';
import { OperatorError } from '../operator-error.ts';
import type { Settings } from '../settings.ts';

export type Flags = Record<string, string | undefined>;

async function ask(question: string): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return terminal.question(question).finally(() => terminal.close());
}

async function create(
  settings: Settings,
  name: string,
  email: string,
  password?: string,
): Promise<string> {
  const log = createLog('error');
  const PUBLIC_URL = settings.PUBLIC_URL ?? `http://localhost:${settings.PORT}`;
  const database = await openDatabase(settings, log);
  try {
    const { db } = database;
    await claimDatabase(database, (await originOf(db)) === 'demo' ? 'demo' : 'real');
    // No secret is used here, and no job is owed: a running server's sweepers see to the rest.
    const config = configFrom({ ...settings, PUBLIC_URL, APP_SECRET: '', PAYSTACK_SECRET_KEY: '' });
    const ctx: LocalContext = {
      db,
      clock: systemClock,
      ids: randomIds,
      log,
      config,
      jobs: { enqueue: () => Promise.resolve() },
    };
    return await inTransaction(ctx, async (tx) => {
      await shipReferenceData(tx);
      const { account, token, link } = await prepareInvitation(tx, {
        name,
        email,
        language: 'en',
        roles: [FULL_ADMIN],
      });
      await recordAudit(tx, {
        action: 'account.created_by_command',
        subjectId: account.id,
        after: { roles: [FULL_ADMIN] },
      });
      if (password === undefined)
        return `Open this link within seven days to choose a password:\n${PUBLIC_URL}${link}`;
      await resetPassword(tx, token, password, { address: 'command line', language: 'en' });
      return `${email} can now sign in at ${PUBLIC_URL}/auth/login`;
    });
  } finally {
    await database.close();
  }
}

/** Makes a full admin. Without a password, it prints the link at which they choose one. */
export async function createAdmin(settings: Settings, flags: Flags): Promise<void> {
  const email = flags.email ?? (await ask('Email address: '));
  if (email === undefined) throw new OperatorError('Give the email address with --email.');
  const name = inviteAdmin.body.shape.name.safeParse(
    flags.name ?? (await ask('Name: ')) ?? 'Administrator',
  );
  if (!name.success) throw new OperatorError('--name must be one line of up to 100 characters.');
  const password = flags.password ?? settings.ADMIN_PASSWORD;
  if (password !== undefined && password.length > MAX_PASSWORD_LENGTH)
    throw new OperatorError(`A password may have up to ${MAX_PASSWORD_LENGTH} characters.`);
  try {
    console.log(await create(settings, name.data, readEmail(email, 'email'), password));
  } catch (error) {
    throw error instanceof ApiError ? new OperatorError(error.message) : error;
  }
}
