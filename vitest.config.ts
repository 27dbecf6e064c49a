import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { findPostgres } from './scripts/setup/programs.ts';

const LIMITS = {
  // Time limits only catch a hang. Speed is the benchmark's business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // A larger young generation spends less time on garbage.
  execArgv: ['--max-semi-space-size=64'],
};
/** Races need two connections, which the embedded engine does not have. */
const POSTGRES_ONLY = 'server/**/*.postgres.test.ts';
/** These are about HTTP and who may call what, so one engine is enough. */
const ANY_ENGINE = 'server/http/**/*.test.ts';
/** These need no database, or bring their own. */
const STANDALONE =
  'server/{{cli,db,documents,providers}/**/*,modules/{imports/read-rows,events/bookings/choose-beds}}.test.ts';
const COMMANDS = 'server/cli/**/*.test.ts';

function engine(name: 'embedded' | 'postgres', exclude: string[]): TestProjectInlineConfiguration {
  return {
    test: {
      ...LIMITS,
      name,
      // Files share a worker's modules and database, which take seconds to load and to warm.
      isolate: false,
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
      // Projects start in order of name. These take longest, and would otherwise end the run alone.
      { test: { ...LIMITS, name: 'cli', include: [COMMANDS] } },
      {
        test: {
          ...LIMITS,
          name: 'unit',
          include: ['{common,src,sandbox,scripts}/**/*.test.ts', STANDALONE],
          exclude: [COMMANDS],
        },
      },
      ...(findPostgres()
        ? [engine('embedded', [POSTGRES_ONLY, ANY_ENGINE]), engine('postgres', [])]
        : [engine('embedded', [POSTGRES_ONLY])]),
    ],
  },
});
