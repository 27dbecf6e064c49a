import { getEnvironmentData, setEnvironmentData, Worker } from 'node:worker_threads';

/** What a thread makes is soon thrown away, and would otherwise fill 48 MB between collections. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };

/** A thread answers a question under its id. */
export type Reply<Answer> = { id: number } & ({ answer: Answer } | { error: unknown });

export interface Thread<Question, Answer> {
  /** An id has one question under way at a time. */
  ask(id: number, question: Question): Promise<Answer>;
  /** For what needs no answer. */
  tell(id: number, question: Question): void;
}

/** Threads that start from now on get a core only as far as gifts and the database leave one free. */
export function lowerThreadsPriority(): void {
  setEnvironmentData('lowerPriority', true);
}

/** On a busy machine, a thread at the lower priority may take this many times as long. */
export function threadsSlowdown(): number {
  return getEnvironmentData('lowerPriority') === true ? 5 : 1;
}

function startThread<Question, Answer>(entry: URL, onDeath: () => void): Thread<Question, Answer> {
  const worker = new Worker(entry, { execArgv: [], resourceLimits: LIMITS });
  const waiting = new Map<number, (reply: Reply<Answer>) => void>();
  let death: Error | undefined;
  function settle(reply: Reply<Answer>): void {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
    if (waiting.size === 0) worker.unref();
  }
  function die(error: Error): void {
    if (death) return;
    death = error;
    onDeath();
    for (const id of waiting.keys()) settle({ id, error });
  }
  worker.on('message', settle).on('error', die);
  worker.on('exit', () => die(new Error(`The thread of ${entry.pathname} has ended`)));
  const tell = (id: number, question: Question): void =>
    worker.postMessage({ ...question, id }, []);

  return {
    tell,
    async ask(id, question) {
      if (death) throw death;
      tell(id, question);
      worker.ref();
      const reply = await new Promise<Reply<Answer>>((resolve) => waiting.set(id, resolve));
      if ('error' in reply) throw reply.error;
      return reply.answer;
    },
  };
}

/** Starts a thread on first use. If it dies, its questions fail, and the next use starts another. It never keeps an idle process alive. */
export function lazyThread<Question, Answer>(entry: URL): () => Thread<Question, Answer> {
  let current: Thread<Question, Answer> | undefined;
  return () => (current ??= startThread(entry, () => (current = undefined)));
}
