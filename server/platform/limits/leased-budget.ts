import type { LocalContext } from '../context.ts';
import { consumeRateLimit, type RateLimit, type Spend } from './budgets.ts';

/** A block is this much of a budget, and no more than `LARGEST_BLOCK`. What a process has left of one is lost with its window. */
const BLOCK_SHARE = 1 / 60;
const LARGEST_BLOCK = 200;

interface Block {
  left: number;
  takenAt: Date;
  windowEndsAt: Date;
}

/** One process's units of shared budgets. It takes them from the database in blocks, so most cost no statement. */
export class LeasedBudgets {
  readonly #blocks = new Map<string, Block>();
  readonly #asking = new Map<string, Promise<unknown>>();

  async spend(ctx: LocalContext, limit: RateLimit): Promise<Spend> {
    const { key, cap } = limit;
    const units = Math.min(Math.floor(cap * BLOCK_SHARE), LARGEST_BLOCK);
    if (units <= 1) return consumeRateLimit(ctx, limit);
    for (;;) {
      const now = ctx.clock.now();
      const block = this.#blocks.get(key);
      if (block && block.left > 0 && block.takenAt <= now && now < block.windowEndsAt) {
        block.left -= 1;
        return { allowed: true, windowEndsAt: block.windowEndsAt };
      }
      const asking = this.#asking.get(key) ?? this.#lease(ctx, limit, units);
      // The last few units of a window go one by one.
      if (!(await asking)) return consumeRateLimit(ctx, limit);
    }
  }

  #lease(ctx: LocalContext, limit: RateLimit, units: number): Promise<boolean> {
    const takenAt = ctx.clock.now();
    const asking = consumeRateLimit(ctx, limit, units)
      .then((spent) => {
        if (spent.allowed)
          this.#blocks.set(limit.key, { left: units, takenAt, windowEndsAt: spent.windowEndsAt });
        return spent.allowed;
      })
      .finally(() => this.#asking.delete(limit.key));
    this.#asking.set(limit.key, asking);
    return asking;
  }

  drop(key: string): void {
    this.#blocks.delete(key);
  }
}
