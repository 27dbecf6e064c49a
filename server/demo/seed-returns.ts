import type { Past } from './seed-plans.ts';

export function seedReturns(_past: Past): Promise<void> {
  return Promise.resolve();
}
