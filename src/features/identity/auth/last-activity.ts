import { readStored, writeStored } from '#src/lib/web-storage.ts';

// In localStorage, so that all tabs share it. The variable serves where that is forbidden.
let inThisTab = 0;

export function noteActivity(): void {
  inThisTab = Date.now();
  writeStored('local', 'active', inThisTab);
}

export function idleForMs(): number {
  const last = Math.max(inThisTab, Number(readStored('local', 'active')));
  if (last === 0 || last > Date.now()) noteActivity();
  return last === 0 ? 0 : Math.max(Date.now() - last, 0);
}
