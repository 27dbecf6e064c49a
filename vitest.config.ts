import { register } from 'tsx/esm/api';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { inlineCalls } from './scripts/build/inline-calls.ts';
import { findPostgres } from './scripts/setup/programs.ts';

// `inlineCalls` imports TypeScript files, as it can in the build.
register();

const LIMITS = {
  // Time limits only catch a hang. Speed is the benchmark's business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // A larger young generation spends less time on garbage.
  execArgv: ['--max-semi-space-size=64'],
};
/** Races need two connections, which the embedded engine does not have. */
const POSTGRES_ONLY = 'server/**/*.postgres.test.ts';
/** These need no database, or bring their own. */
const STANDALONE =
  'server/{{cli,platform/documents,providers}/**/*,platform/db/{open-embedded,quick-client},imports/core/read-rows,events/bookings/choose-beds}.test.ts';
const COMMANDS = 'server/cli/**/*.test.ts';

const EVERY_FILE = 'server/**/*.test.ts';
/** What `npm test` repeats on the embedded engine, which the commands' and browser tests use too. */
const ON_BOTH_ENGINES = [
  'server/backup/**/*.test.ts',
  'server/{giving/{core,give},platform/installation,books/core}/**/*.test.ts',
  'server/books/reports/totals-agree.test.ts',
];

function engine(
  name: 'embedded' | 'postgres',
  include: string[],
  exclude: string[],
): TestProjectInlineConfiguration {
  return {
    test: {
      ...LIMITS,
      name,
      // Files share a worker's modules and database, which take seconds to load and to warm.
      isolate: false,
      include,
      exclude: [STANDALONE, ...exclude],
      globalSetup: `server/testing/set-up-${name}.ts`,
    },
  };
}

export default defineConfig(({ mode }) => ({
  test: {
    maxWorkers: 2,
    projects: [
      // Projects start in order of name. These take longest, and would otherwise end the run alone.
      { test: { ...LIMITS, name: 'cli', include: [COMMANDS] } },
      {
        plugins: [inlineCalls()],
        test: {
          ...LIMITS,
          name: 'components',
          isolate: false,
          include: ['src/**/*.test.tsx'],
          environment: 'happy-dom',
          // The app waits for a stylesheet, which needs an address and is then taken as loaded.
          css: { include: /\?url$/u },
          environmentOptions: {
            happyDOM: {
              settings: { disableCSSFileLoading: true, handleDisabledFileLoadingAsSuccess: true },
            },
          },
          setupFiles: 'fake-indexeddb/auto',
          globalSetup: 'src/testing/set-up-demo.ts',
        },
      },
      {
        test: {
          ...LIMITS,
          name: 'unit',
          include: ['{common,src,sandbox,scripts}/**/*.test.ts', STANDALONE],
          exclude: [COMMANDS, 'scripts/install/**'],
        },
      },
      ...(findPostgres()
        ? [
            engine('embedded', mode === 'all-embedded' ? [EVERY_FILE] : ON_BOTH_ENGINES, [
              POSTGRES_ONLY,
            ]),
            engine('postgres', [EVERY_FILE], []),
          ]
        : [engine('embedded', [EVERY_FILE], [POSTGRES_ONLY])]),
    ],
  },
}));
