import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { recordsOf, type Records, type World } from './world.ts';

const SAVE_EVERY_MS = 1000;

/** Loads the records from a file and keeps it current, so that a restart forgets no charge. */
export function keepRecords(world: World, file: string): () => void {
  let saved = existsSync(file) ? readFileSync(file, 'utf8') : '{}';
  Object.assign(world, JSON.parse(saved) as Partial<Records>);
  const save = (): void => {
    const text = JSON.stringify(recordsOf(world));
    if (text === saved) return;
    writeFileSync(`${file}.new`, text, { flush: true });
    renameSync(`${file}.new`, file);
    saved = text;
  };
  const timer = setInterval(() => {
    try {
      save();
    } catch (error) {
      // The records stay in memory, and are saved once the disk has room.
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    }
  }, SAVE_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    save();
  };
}
