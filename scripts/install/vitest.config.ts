import { defineConfig } from 'vitest/config';

// These install from the registry and build from nothing, which takes minutes.
export default defineConfig({
  test: { include: ['scripts/install/*.test.ts'], testTimeout: 1_800_000, hookTimeout: 120_000 },
});
