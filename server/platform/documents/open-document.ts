import { lazyThread } from '../threads.ts';
import type { Step, Writer, Writers } from './document-thread.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'thread-from-source.js' : 'document-thread.js',
  import.meta.url,
);

const documentThread = lazyThread<Step, Uint8Array>(ENTRY);
let lastId = 0;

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
  const thread = documentThread();
  const id = (lastId += 1);
  await thread.ask(id, { step: 'open', kind, plan });
  return {
    add: (items) => thread.ask(id, { step: 'add', items }),
    end: () => thread.ask(id, { step: 'end' }),
    close: () => thread.tell(id, { step: 'close' }),
  };
}
