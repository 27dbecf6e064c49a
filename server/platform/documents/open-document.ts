import { Worker } from 'node:worker_threads';
import type { Reply, Step, Writer, Writers } from './document-thread.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'thread-from-source.js' : 'document-thread.js',
  import.meta.url,
);

interface Thread {
  /** A document has one step under way at a time. */
  ask(id: number, step: Step): Promise<Uint8Array>;
  close(id: number): void;
}

let current: Thread | undefined;
let lastId = 0;

/** If it dies, its documents fail, and the next one starts another. It never keeps an idle process alive. */
function startThread(): Thread {
  const worker = new Worker(ENTRY, { execArgv: [] });
  const waiting = new Map<number, (reply: Reply) => void>();
  let death: Error | undefined;
  function settle(reply: Reply): void {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
    if (waiting.size === 0) worker.unref();
  }
  function die(error: Error): void {
    if (death) return;
    [death, current] = [error, undefined];
    for (const id of waiting.keys()) settle({ id, error });
  }
  worker.on('message', settle).on('error', die);
  worker.on('exit', () => die(new Error('The thread that makes documents has ended')));

  return {
    async ask(id, step) {
      if (death) throw death;
      worker.postMessage({ ...step, id }, []);
      worker.ref();
      const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
      if ('error' in reply) throw reply.error;
      return reply.bytes;
    },
    close: (id) => worker.postMessage({ step: 'close', id }, []),
  };
}

type ItemOf<Kind extends keyof Writers> =
  ReturnType<Writers[Kind]> extends Writer<infer Item> ? Item : never;

interface OpenDocument<Item> {
  add(items: Item[]): Promise<Uint8Array>;
  end(): Promise<Uint8Array>;
  /** Frees its memory. Call it however the work ends. */
  close(): void;
}

/** Begins a file in the documents' thread, so that laying it out holds up no request. Each step gives its next bytes. */
export async function openDocument<Kind extends keyof Writers>(
  kind: Kind,
  plan: Parameters<Writers[Kind]>[0],
): Promise<OpenDocument<ItemOf<Kind>>> {
  const thread = (current ??= startThread());
  const id = (lastId += 1);
  await thread.ask(id, { step: 'open', kind, plan });
  return {
    add: (items) => thread.ask(id, { step: 'add', items }),
    end: () => thread.ask(id, { step: 'end' }),
    close: () => thread.close(id),
  };
}
