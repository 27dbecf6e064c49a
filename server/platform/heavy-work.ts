import { overloadError } from './http/shed-load.ts';

const MB = 1024 * 1024;

/**
 * For each kind of work that takes much memory: how much of it a process does at once, and how many
 * callers may wait. Each kind has its own line, so that a long import holds up no sign-in.
 */
export const HEAVY_WORK = {
  /** In bytes of files that have arrived, and whose request is not yet answered. */
  upload: { capacity: 200 * MB, mostWaiting: 0 },
  picture: { capacity: 1, mostWaiting: 50 },
  spreadsheet: { capacity: 1, mostWaiting: 3 },
  pdf: { capacity: 1, mostWaiting: 50 },
  export: { capacity: 8, mostWaiting: 30 },
  password: { capacity: 1, mostWaiting: 300 },
};
type HeavyWork = keyof typeof HEAVY_WORK;

/**
 * How much of that work one caller may have under way, and waiting. Their other requests wait outside
 * the lines above, before anything is read for them, so that callers take turns.
 */
export const SHARES = {
  /** Making a file to download, or taking one in. */
  file: { capacity: 1, mostWaiting: 20 },
  export: { capacity: 4, mostWaiting: 10 },
  /** Any call that sends one. A whole hall may sign in from one address. */
  password: { capacity: 4, mostWaiting: 200 },
};

interface SlotOptions {
  /** How much of the capacity it takes. */
  size?: number;
  /** A sweeper has nobody to ask again, so it waits however long the line is. */
  background?: boolean;
}

interface Line {
  used: number;
  waiting: { size: number; start: () => void }[];
}

/** Only those that are in use. */
const lines = new Map<string, Line>();

/** Waits for room, first come first served, and gives the function that frees it. A full line is a 503 at once. */
async function waitInLine(
  name: string,
  { capacity, mostWaiting }: { capacity: number; mostWaiting: number },
  { size = 1, background = false }: SlotOptions = {},
): Promise<() => void> {
  const line = lines.get(name) ?? { used: 0, waiting: [] };
  lines.set(name, line);
  const { waiting } = line;
  if (waiting.length === 0 && line.used + size <= capacity) line.used += size;
  else if (waiting.length >= mostWaiting && !background) throw overloadError();
  else await new Promise<void>((start) => waiting.push({ size, start }));

  return () => {
    line.used -= size;
    for (let [next] = waiting; next && line.used + next.size <= capacity; [next] = waiting) {
      waiting.shift();
      line.used += next.size;
      next.start();
    }
    if (line.used === 0 && lines.get(name) === line) lines.delete(name);
  };
}

export function acquireSlot(kind: HeavyWork, options?: SlotOptions): Promise<() => void> {
  return waitInLine(kind, HEAVY_WORK[kind], options);
}

/** `caller` is an account's id, or stands for a guest's network address. */
export function acquireShare(kind: keyof typeof SHARES, caller: string): Promise<() => void> {
  return waitInLine(`${kind} ${caller}`, SHARES[kind]);
}

/** Runs work in its turn. It must not ask for another turn of the same kind. */
export async function runHeavy<Result>(
  kind: HeavyWork,
  work: () => Promise<Result>,
  options?: SlotOptions,
): Promise<Result> {
  const release = await acquireSlot(kind, options);
  try {
    return await work();
  } finally {
    release();
  }
}
