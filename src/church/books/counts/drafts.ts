import type { CountDetail } from '#common/books/api/count-fields.ts';
import { getCount } from '#common/books/api/counts.ts';
import type { CountSheet } from '#common/books/counts/sheet.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { newId } from '#src/lib/new-id.ts';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { currentOwner } from '#src/offline/current-session.ts';
import { inOutbox, type OutboxCount } from '#src/offline/database.ts';
import type { Failure, Outcome } from '#src/offline/exchange.ts';
import { listOwnCounts } from '#src/offline/list-counts.ts';
import { request } from '#src/offline/request.ts';

/** A draft is on the phone at once, and goes to the server this long after its first unsent change. */
const SEND_DRAFT_AFTER_MS = 20 * SECOND_MS;
const NONE: OutboxCount[] = [];

/** A count as this phone has it, whether or not it is in the outbox yet. */
export type Draft = Pick<OutboxCount, 'countId' | 'churchId' | 'sheet' | 'version'> &
  Partial<OutboxCount>;

/** Undefined until they have been read. */
export function useDrafts(): OutboxCount[] | undefined {
  return useLiveQuery(listOwnCounts, NONE);
}

export function refusalOf({ failure, dueAt }: Draft): (Failure & { kind: 'refused' }) | undefined {
  return failure?.kind === 'refused' && dueAt === undefined ? failure : undefined;
}

export function sheetOfDetail(count: CountDetail): CountSheet {
  const { day, service, cash, difference_reason, replaces_id } = count;
  const lines = count.lines.map(({ gift_id: _gift, like_settlement: _like, ...line }) => line);
  return { day, service, cash, lines, difference_reason, replaces_id };
}

/** Changes a count as it is stored now, so that two tabs do not undo each other. */
function write(draft: Draft, change: (stored: OutboxCount) => Partial<OutboxCount>): Promise<void> {
  const { countId, churchId, sheet, version } = draft;
  const owner = currentOwner();
  return inOutbox(async (outbox) => {
    const [found] = (await outbox.where({ owner }).toArray()).filter(
      (entry) => entry.kind === 'count' && entry.countId === countId,
    );
    const fresh = {
      kind: 'count',
      owner,
      countId,
      churchId,
      sheet,
      version,
      editId: newId(),
      signed: false,
      revision: 0,
      failures: 0,
    };
    const stored = (found ?? fresh) as OutboxCount;
    const now = Date.now();
    await outbox.put({
      ...stored,
      wish: 'save',
      revision: stored.revision + 1,
      failure: undefined,
      failures: 0,
      changedAt: now,
      dueAt: now,
      notBefore: undefined,
      ...change(stored),
    });
  });
}

/** Any change undoes the signatures. */
export function changeSheet(
  draft: Draft,
  change: (sheet: CountSheet) => Partial<CountSheet>,
): Promise<void> {
  return write(draft, ({ sheet, dueAt = Infinity, signed }) => {
    // Others must soon learn that what was signed no longer stands.
    const wasSigned = signed || (draft.key === undefined && draft.version !== '');
    const due = Math.min(dueAt, Date.now() + (wasSigned ? 0 : SEND_DRAFT_AFTER_MS));
    return {
      sheet: { ...sheet, ...change(sheet) },
      signed: false,
      second: undefined,
      dueAt: due,
      notBefore: due,
    };
  });
}

/** Signs the sheet that was on the screen. */
export function signDraft(draft: Draft, second?: OutboxCount['second']): Promise<void> {
  return write(draft, () => ({ sheet: draft.sheet, signed: true, second }));
}

/** Queued, since the count may have arrived without our hearing so. */
export function discardDraft(draft: Draft): Promise<void> {
  return write(draft, () => ({ wish: 'discard' }));
}

function fetchCount(id: string): Promise<Outcome<CountDetail>> {
  return request({ call: getCount, params: { id } });
}

/** Sends this phone's copy over what the server has now. Gives the failure if it cannot learn what that is. */
export async function overwriteWithDraft(draft: Draft): Promise<Failure | undefined> {
  const theirs = await fetchCount(draft.countId);
  if (theirs.kind !== 'ok' && theirs.code !== 'count_not_found') return theirs;
  await write(draft, () => ({ version: theirs.kind === 'ok' ? theirs.data.version : '' }));
  return undefined;
}

export async function forgetDraft({ key }: Draft): Promise<void> {
  if (key !== undefined) await inOutbox((outbox) => outbox.delete(key));
}

/** Gives the id of a new count that starts from a sheet. */
export async function copyToDraft(churchId: string, sheet: CountSheet): Promise<string> {
  const countId = newId();
  await changeSheet({ countId, churchId, sheet, version: '' }, () => ({}));
  return countId;
}

export function correctionOf(drafts: OutboxCount[], countId: string): OutboxCount | undefined {
  return drafts.find(({ sheet }) => sheet.replaces_id === countId);
}

/** Gives the id of this phone's correction of a reversed count, and starts one if it has none. */
export function openCorrection(count: CountDetail): Promise<string> {
  // In one transaction, so that two taps or two tabs cannot each start one.
  return inOutbox(async () => {
    const begun = correctionOf(await listOwnCounts(), count._id);
    return (
      begun?.countId ??
      (await copyToDraft(count.church._id, { ...sheetOfDetail(count), replaces_id: count._id }))
    );
  });
}

/** Drops the copies that have nothing unsent, if someone else has since taken the count further. */
export async function dropSupersededDrafts(): Promise<void> {
  for (const { key, countId, revision, version, wish } of await listOwnCounts()) {
    if (wish) continue;
    const outcome = await fetchCount(countId);
    const overtaken =
      outcome.kind === 'ok'
        ? outcome.data.status !== 'draft' || outcome.data.version !== version
        : outcome.code === 'count_not_found';
    if (!overtaken) continue;
    await inOutbox(async (outbox) => {
      if ((await outbox.get(key))?.revision === revision) await outbox.delete(key);
    });
  }
}
