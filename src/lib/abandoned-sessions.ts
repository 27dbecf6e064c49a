import { abandonSession } from '#common/identity/api/auth.ts';
import { GUEST } from '#src/offline/current-session.ts';
import { database } from '#src/offline/database.ts';
import { request } from '#src/offline/request.ts';
import { isSigned } from '#src/offline/send-rules.ts';
import { readStored, writeStored } from './web-storage.ts';

function read(): string[] {
  return (readStored('local', 'abandoned') as string[] | null) ?? [];
}

/** Tells the server of sessions that were ended on this device. Their ids can do nothing else. */
export async function reportEndedSessions(another?: string): Promise<void> {
  if (another) writeStored('local', 'abandoned', [...read(), another]);
  for (const id of read()) {
    const unsent = await database
      .get()
      .outbox.filter((entry) => isSigned(entry) && entry.proof?.signed.session_id === id)
      .count()
      .then(Boolean, () => true);
    const call = { call: abandonSession, params: { id }, body: { unsent } } as const;
    const { kind } = await request(call, { owner: GUEST });
    if (kind !== 'unanswered')
      writeStored(
        'local',
        'abandoned',
        read().filter((other) => other !== id),
      );
  }
}
