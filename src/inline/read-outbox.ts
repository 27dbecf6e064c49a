import type { OutboxEntry, OutboxGift } from '#src/offline/database.ts';

/** The gifts in the app's outbox, read without Dexie. None if the app has never run here. */
export function readOutbox(): Promise<OutboxGift[]> {
  return new Promise<OutboxEntry[]>((resolve, reject) => {
    const opening = indexedDB.open('offertory');
    // Making the database is the app's business.
    opening.addEventListener('upgradeneeded', () => opening.transaction?.abort());
    opening.addEventListener('error', reject);
    opening.addEventListener('success', () => {
      const reading = opening.result.transaction('outbox').objectStore('outbox').getAll();
      reading.addEventListener('success', () => resolve(reading.result as OutboxEntry[]));
      reading.addEventListener('error', reject);
      opening.result.close();
    });
  }).then(
    (entries) => entries.filter((entry) => entry.kind === 'gift'),
    () => [],
  );
}
