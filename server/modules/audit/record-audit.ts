import type { LocalContext } from '../../context.ts';
import { auditEntries } from './tables.ts';

export type AuditEntry = Omit<typeof auditEntries.$inferInsert, 'id' | 'at' | 'action'> & {
  /** The kind of subject, then what happened to it: `gift.cancelled`. */
  action: `${string}.${string}`;
};

/** Call inside the transaction that makes the change. */
export async function recordAudit(tx: LocalContext, entry: AuditEntry): Promise<void> {
  await tx.db.insert(auditEntries).values({ ...entry, id: tx.ids.uuid(), at: tx.clock.now() });
}
