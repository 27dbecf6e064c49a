import type { Past } from './seed-plans.ts';

export function seedRollDetails(_past: Past): Promise<void> {
  return Promise.resolve();
}
