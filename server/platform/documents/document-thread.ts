// The thread that makes PDFs and workbooks. `openDocument` starts it, and speaks to it.
import { parentPort } from 'node:worker_threads';
import { lowerOwnPriority } from '../lower-priority.js';
import type { Reply } from '../threads.ts';

/** Each step gives the next bytes of the file. */
export interface Writer<Item> {
  add(items: Item[]): Uint8Array;
  end(): Uint8Array | Promise<Uint8Array>;
}

const WRITERS = {
  pdf: async () => (await import('./write-pdf.ts')).writePdf,
  xlsx: async () => (await import('../lists/write-xlsx.ts')).writeXlsx,
};
export type Writers = {
  [Kind in keyof typeof WRITERS]: Awaited<ReturnType<(typeof WRITERS)[Kind]>>;
};

export type Step =
  | { step: 'open'; kind: keyof Writers; plan: unknown }
  | { step: 'add'; items: unknown[] }
  | { step: 'end' | 'close' };

const open = new Map<number, Writer<unknown>>();

async function take(id: number, order: Step): Promise<Uint8Array> {
  const writer = open.get(id);
  if (order.step === 'open') {
    const start = (await WRITERS[order.kind]()) as (plan: unknown) => Writer<unknown>;
    open.set(id, start(order.plan));
  } else if (!writer) throw new Error('The document is not open');
  else if (order.step === 'add') return writer.add(order.items);
  else if (order.step === 'end') return writer.end();
  return new Uint8Array();
}

lowerOwnPriority();
parentPort?.on('message', ({ id, ...order }: Step & { id: number }) => {
  if (order.step === 'close') return void open.delete(id);
  const reply = (answer: Reply<Uint8Array>): void => parentPort?.postMessage(answer, []);
  take(id, order).then(
    (answer) => reply({ id, answer }),
    (error: unknown) => reply({ id, error }),
  );
});
