import type { abandonSession } from '#common/api/auth.ts';
import { GUEST } from '#src/offline/database.ts';
import { request } from '#src/offline/request.ts';
import { readStored, writeStored } from './stored.ts';

function read(): string[] {
  return (readStored('local', 'abandoned') as string[] | null) ?? [];
}

/** Tells the server of sessions that were ended on this device. Their ids can do nothing else. */
export async function sendAbandoned(another?: string): Promise<void> {
  if (another) writeStored('local', 'abandoned', [...read(), another]);
  for (const id of read()) {
    const call = { method: 'POST', path: 'auth/sessions/:id/abandon', params: { id } } as const;
    const { kind } = await request<typeof abandonSession>(call, { owner: GUEST });
    if (kind !== 'unanswered')
      writeStored(
        'local',
        'abandoned',
        read().filter((other) => other !== id),
      );
  }
}
