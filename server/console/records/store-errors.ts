import { sql } from 'drizzle-orm';
import { addMs, HOUR_MS } from '#common/platform/durations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { takeErrors, type ErrorLine } from '#server/platform/log.ts';
import { serverErrors } from '../core/tables/records.ts';

const IDS_KEPT = 1000;
const MAX_DETAIL_LENGTH = 500;

function detailOf({ msg, sweeper, queue, route, err }: ErrorLine): string {
  const where = sweeper ?? queue ?? route;
  const text = [where === undefined ? msg : `${msg} (${where})`, err?.cause?.message, err?.message];
  return text.filter(Boolean).join(': ').replaceAll('\0', '').slice(0, MAX_DETAIL_LENGTH);
}

/** Copies this process's newest errors to where the console can show them. The process's own log has them all. */
export async function storeServerErrors({ db, log, clock, ids }: LocalContext): Promise<void> {
  const lines = takeErrors(log);
  if (lines.length === 0) return;
  const at = clock.now();
  const hour = addMs(at, -(at.getTime() % HOUR_MS));
  for (const line of lines) {
    const source = line.reqId === undefined ? 'job' : 'request';
    const requestIds = line.reqId === undefined ? [] : [line.reqId];
    await db
      .insert(serverErrors)
      .values({ id: ids.uuid(), hour, source, detail: detailOf(line), times: 1, requestIds, at })
      .onConflictDoUpdate({
        target: [serverErrors.hour, serverErrors.source, serverErrors.detail],
        set: {
          at,
          times: sql`${serverErrors.times} + 1`,
          requestIds: sql`(excluded.request_ids || ${serverErrors.requestIds})[1:${IDS_KEPT}]`,
        },
      });
  }
}
