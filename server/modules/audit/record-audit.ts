import type { AuditList, AuditSubject, AuditVerb } from '#common/audit.ts';
import type { LocalContext } from '../../context.ts';
import { addRow } from '../../db/one-row.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { auditEntries } from './tables.ts';

export type AuditEntry = Omit<typeof auditEntries.$inferInsert, 'id' | 'at' | 'action'> & {
  /** The kind of subject, then what happened to it: `gift.cancelled`. */
  action: `${AuditSubject}.${AuditVerb}` | `${AuditList}.exported`;
};

/** Call inside the transaction that makes the change. */
export async function recordAudit(tx: LocalContext, entry: AuditEntry): Promise<void> {
  await addRow(tx.db, auditEntries, { ...entry, id: tx.ids.uuid(), at: tx.clock.now() });
}

/** Who an entry is by. With no caller, it is by the system. */
export function actorOf(
  caller: SignedInCaller | undefined,
): Pick<AuditEntry, 'personId' | 'address'> {
  return { personId: caller?.principal.personId, address: caller?.address };
}

export function auditStaff(
  tx: LocalContext,
  caller: SignedInCaller | undefined,
  entry: AuditEntry,
): Promise<void> {
  return recordAudit(tx, { ...entry, ...actorOf(caller) });
}

/** The search is left out, since it may be someone's name. */
export function auditExport(
  ctx: LocalContext,
  caller: SignedInCaller,
  what: AuditList,
  churchId: string | undefined,
  { format, from, to }: { format: string; from?: string; to?: string },
): Promise<void> {
  return auditStaff(ctx, caller, {
    action: `${what}.exported`,
    subjectId: churchId ?? what,
    churchId,
    after: { format, from, to, api_key: caller.principal.apiKey?.name },
  });
}
