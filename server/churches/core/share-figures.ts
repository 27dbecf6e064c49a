import type { LocalContext } from '#server/platform/context.ts';
import { churchRoom } from '#server/platform/live/announce.ts';
import { sharedReadsOf } from '#server/platform/live/shared-reads.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { ChurchScope } from './church-scope.ts';

/**
 * Reads a dashboard's figures once for all who have the same scope, which is null in the console.
 * Check the caller's right first. `read` may depend only on the scope and on `asked`, which names
 * the figures and their options.
 */
export function shareFigures<Result>(
  { db, clock }: LocalContext,
  { principal }: SignedInCaller,
  churchScope: ChurchScope | null,
  asked: { figures: string } & Record<string, unknown>,
  read: () => Promise<Result>,
): Promise<Result> {
  const room = churchScope ? churchRoom(churchScope.church.id) : 'admins';
  // A church's own staff may name it or not.
  const key = JSON.stringify([room, churchScope?.through?.id, { ...asked, church_id: undefined }]);
  return sharedReadsOf(db).read(clock, { key, room, sessionId: principal.session._id }, read);
}
