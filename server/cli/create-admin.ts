import { createInterface } from 'node:readline/promises';
import { inviteAdmin } from '#common/identity/api/administration.ts';
import { MAX_PASSWORD_LENGTH } from '#common/identity/passwords.ts';
import { acceptInvitation } from '#server/identity/auth/answer-invitation.ts';
import { openInvitation } from '#server/identity/auth/send-invitation.ts';
import { FULL_ADMIN } from '#server/identity/core/seed-roles.ts';
import { prepareInvitation } from '#server/identity/users/invite-admin.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Settings } from '#server/platform/environment.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import { readEmail } from '#server/platform/read-contact.ts';
import { withDatabase } from './without-server.ts';

export interface AdminFlags {
  email?: string;
  name?: string;
  password?: string;
}

async function ask(question: string): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return terminal.question(question).finally(() => terminal.close());
}

async function create(
  tx: LocalContext,
  name: string,
  email: string,
  password?: string,
): Promise<string> {
  const { publicUrl } = tx.config;
  const { account, terms } = await prepareInvitation(tx, {
    name,
    email,
    language: 'en',
    roles: [FULL_ADMIN],
  });
  const { token, path } = await openInvitation(tx, terms);
  await recordAudit(tx, {
    action: 'account.created_by_command',
    subjectId: account.id,
    after: { roles: [FULL_ADMIN] },
  });
  if (password === undefined)
    return `Open this link within seven days to choose a password:\n${publicUrl}${path}`;
  await acceptInvitation(tx, token, password, { address: 'command line', language: 'en' });
  return `${email} can now sign in at ${publicUrl}/auth/login`;
}

/** Makes a full admin. Without a password, it prints the link at which they choose one. */
export async function createAdmin(settings: Settings, flags: AdminFlags): Promise<void> {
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
    const address = readEmail(email, 'email');
    console.log(
      await withDatabase(settings, (ctx) =>
        inTransaction(ctx, (tx) => create(tx, name.data, address, password)),
      ),
    );
  } catch (error) {
    throw error instanceof ApiError ? new OperatorError(error.message) : error;
  }
}
