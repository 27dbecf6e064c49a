import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { findPostgres } from './scripts/setup/programs.ts';

// Time limits only catch a hang. Speed is the benchmark's business.
const LIMITS = { testTimeout: 120_000, hookTimeout: 120_000 };
/** Races need two connections, which the embedded engine does not have. */
const POSTGRES_ONLY = 'server/**/*.postgres.test.ts';
/** These need no database, or bring their own. */
const STANDALONE = 'server/{cli,db,providers}/**/*.test.ts';

function engine(name: 'embedded' | 'postgres', exclude: string[]): TestProjectInlineConfiguration {
  return {
    test: {
      ...LIMITS,
      name,
      include: ['server/**/*.test.ts'],
      exclude: [STANDALONE, ...exclude],
      globalSetup: `server/testing/set-up-${name}.ts`,
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...LIMITS,
          name: 'unit',
          include: ['{common,src,sandbox,scripts}/**/*.test.ts', STANDALONE],
        },
      },
      engine('embedded', [POSTGRES_ONLY]),
      ...(findPostgres() ? [engine('postgres', [])] : []),
    ],
  },
});
