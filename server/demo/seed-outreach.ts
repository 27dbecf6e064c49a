import type { AppContext } from '../modules.ts';

export function seedOutreach(_ctx: AppContext): Promise<void> {
  return Promise.resolve();
}
