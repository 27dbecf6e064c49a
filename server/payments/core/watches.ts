import { EventEmitter } from 'node:events';
import type { PaymentState } from '#common/payments/api/payments.ts';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import type { Database } from '#server/platform/db/database.ts';

/** Triggers send a payment's reference on it, when its status or an attempt's state changes. */
const CHANGES_CHANNEL = 'offertory_payments';
/** A pending payment stays watched from one poll to the next. */
const LINGER_MS = 3 * SECOND_MS;
/** Further requests are answered at once. */
const MOST_HELD = 5000;

/** However many screens are watching a payment, the gateway is asked no more often than this. */
export const MIN_CHECK_GAP_MS = 2 * SECOND_MS;

export interface Watched extends Pick<PaymentState, 'reference' | 'attempt'> {
  id: string;
}

interface Watch extends Watched {
  /** When this process last asked about this attempt. */
  askedAtMs: number;
  since: Date;
  lingerMs: number;
  afterCheck: (() => void)[];
}

export interface Hold {
  /** True if the payment may have changed, and false if the time ran out. */
  ended: Promise<boolean>;
  end: () => void;
}

/** The payments that screens are showing, in one process. If it is lost, the next read renews it. */
export class Watches {
  readonly #watched = new Map<string, Watch>();
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #holds = new Set<Hold>();
  #stopped = false;

  /** Has the next sweep ask the gateway about a payment, and then call `afterCheck`. */
  add(
    {
      _id: id,
      reference,
      status,
      attempt,
    }: Pick<PaymentState, '_id' | 'reference' | 'status' | 'attempt'>,
    now: Date,
    afterCheck?: () => void,
  ): void {
    const before = this.#watched.get(id);
    const waiting = before?.afterCheck ?? [];
    if (afterCheck) waiting.push(afterCheck);
    const lingerMs = status === 'pending' ? LINGER_MS : 0;
    const askedAtMs = before?.attempt === attempt ? before.askedAtMs : 0;
    this.#watched.set(id, {
      id,
      reference,
      attempt,
      askedAtMs,
      since: now,
      lingerMs,
      afterCheck: waiting,
    });
  }

  all(): Watched[] {
    return [...this.#watched.values()];
  }

  /**
   * Passes the payments that are due to `check`, the longest unasked first, which gives those that it has asked about.
   * Forgets those that nobody is waiting for.
   */
  async sweep(now: Date, check: (paymentIds: string[]) => Promise<string[]>): Promise<void> {
    const all = [...this.#watched.values()];
    const due = all
      .filter(({ askedAtMs }) => Math.abs(now.getTime() - askedAtMs) >= MIN_CHECK_GAP_MS)
      .sort((one, other) => one.askedAtMs - other.askedAtMs);
    const waiting = all.flatMap(({ afterCheck }) => afterCheck.splice(0));
    for (const { id, reference, since, lingerMs } of all) {
      const lingers = since <= now && now < addMs(since, lingerMs);
      if (!lingers && this.#changes.listenerCount(reference) === 0) this.#watched.delete(id);
    }
    try {
      const asked = new Set(due.length > 0 ? await check(due.map(({ id }) => id)) : []);
      for (const { id, attempt } of due) {
        const watch = this.#watched.get(id);
        if (asked.has(id) && watch?.attempt === attempt) watch.askedAtMs = now.getTime();
      }
    } finally {
      for (const tell of waiting) tell();
    }
  }

  /** Begin it before reading the payment, so that no change falls between the two. */
  hold(reference: string, ms: number): Hold | undefined {
    if (this.#stopped || this.#holds.size >= MOST_HELD) return undefined;
    let settle: (changed: boolean) => void;
    const ended = new Promise<boolean>((resolve) => (settle = resolve));
    const finish = (changed: boolean): void => {
      clearTimeout(timer);
      this.#changes.off(reference, hold.end);
      this.#holds.delete(hold);
      settle(changed);
    };
    const timer = setTimeout(finish, ms, false);
    const hold: Hold = { ended, end: () => finish(true) };
    this.#changes.on(reference, hold.end);
    this.#holds.add(hold);
    return hold;
  }

  /** Hears of changes that any process makes. The result stops that, and lets every held request go. */
  async listen(database: Database): Promise<() => Promise<void>> {
    const endAll = (): void => this.#holds.forEach((hold) => hold.end());
    const stop = await database.listen(CHANGES_CHANNEL, (reference) => {
      if (reference === null) endAll();
      else this.#changes.emit(reference);
    });
    return async () => {
      if (this.#stopped) return;
      this.#stopped = true;
      endAll();
      await stop();
    };
  }
}
