import type { AppContext } from '../modules.ts';

export function seedAccess(_ctx: AppContext): Promise<void> {
  return Promise.resolve();
}
