import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { register } from 'tsx/esm/api';
import { defineConfig, type Plugin, type TestProjectInlineConfiguration } from 'vitest/config';
import { inlineCalls } from './scripts/build/inline-calls.ts';
import { findPostgres } from './scripts/setup/programs.ts';

// `inlineCalls` imports TypeScript files, as it can in the build.
register();

const SHARED = {
  // Files share a worker's modules and database, which take seconds to load and to warm.
  isolate: false,
  // Time limits only catch a hang. Speed is the benchmark's business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // A larger young generation spends less time on garbage.
  execArgv: ['--max-semi-space-size=64'],
  // Projects, and runs, share the work of compiling the source.
  experimental: { fsModuleCache: true },
  sequence: { groupOrder: 2 },
};
/** For a project whose warming up is much of its cost. These go first, while the other suites have the other core. */
const inOneWorker = (groupOrder: number): object => ({ maxWorkers: 1, sequence: { groupOrder } });
/** Races need two connections, which the embedded engine does not have. */
const POSTGRES_ONLY = 'server/**/*.postgres.test.ts';
/** These need no database, or bring their own. */
const STANDALONE =
  'server/{{cli,platform/documents,providers}/**/*,platform/db/open-embedded,imports/*/read-*,events/bookings/choose-beds}.test.ts';
const COMMANDS = 'server/cli/**/*.test.ts';

const CRASHES_EMBEDDED = 'server/platform/db/open-embedded.test.ts';

const EVERY_FILE = 'server/**/*.test.ts';
/** What `npm test` repeats on the embedded engine, which the commands' tests use too. */
const ON_BOTH_ENGINES = [
  'server/backup/**/*.test.ts',
  'server/{giving/{core,give},platform/installation,books/core}/**/*.test.ts',
  'server/books/reports/totals-agree.test.ts',
];

/** What `test:quick` leaves out: random mixes, large inputs, real waits and whole databases. */
const SLOW = [
  POSTGRES_ONLY,
  'server/backup/**',
  'server/**/{any-mix,totals-agree,read-rows,long-lists,every-script,provider-tests,open-embedded}.test.ts',
];

function engine(
  name: 'embedded' | 'postgres',
  include: string[],
  exclude: string[],
  more = {},
): TestProjectInlineConfiguration {
  return {
    test: {
      ...SHARED,
      name,
      include,
      exclude: [STANDALONE, ...exclude],
      globalSetup: `server/testing/set-up-${name}.ts`,
      ...more,
    },
  };
}

// A group's projects start in order of name. These take longest, and would otherwise end the run alone.
const cli = { test: { ...SHARED, name: 'cli', include: [COMMANDS], testTimeout: 300_000 } };

/** What `inlineCalls` makes of a file depends on `common/`, so a change there compiles it again. */
const keyCacheByCalls: Plugin = {
  name: 'offertory:key-cache-by-calls',
  configureVitest({ experimental_defineCacheKeyGenerator: defineKey }) {
    const files = readdirSync('common', { recursive: true, encoding: 'utf8' });
    const hash = createHash('sha256').update(readFileSync('scripts/build/inline-calls.ts'));
    for (const name of files.filter((each) => each.endsWith('.ts')).sort())
      hash.update(readFileSync(path.join('common', name)));
    const digest = hash.digest('hex');
    defineKey(({ environment, sourceCode }) => {
      // Vitest cannot map a stack trace through a global set-up that came from the cache.
      if (environment.name === '__vitest__') return false;
      return /#common\/\w+\/api\//u.test(sourceCode) ? digest : undefined;
    });
  },
};

const components: TestProjectInlineConfiguration = {
  plugins: [inlineCalls(), keyCacheByCalls],
  // The app as it is built. React's development build is several times slower.
  oxc: { jsx: { development: false, importSource: 'app-jsx' } },
  resolve: { alias: { 'app-jsx': path.resolve('src/lib/jsx') } },
  test: {
    ...SHARED,
    // So each test has the demo to itself.
    ...inOneWorker(0),
    env: { NODE_ENV: 'production' },
    expect: { poll: { timeout: 60_000, interval: 25 } },
    name: 'components',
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
};

const unit = (exclude: string[]): TestProjectInlineConfiguration => ({
  test: {
    ...SHARED,
    name: 'unit',
    include: ['{common,sandbox,scripts}/**/*.test.ts', STANDALONE],
    exclude: [COMMANDS, CRASHES_EMBEDDED, 'scripts/install/**', ...exclude],
  },
});

/** These replace the browser's globals or crash a database, so each has a process to itself. */
const isolated = (exclude: string[]): TestProjectInlineConfiguration => ({
  test: {
    ...SHARED,
    name: 'isolated',
    isolate: true,
    include: ['src/**/*.test.ts', CRASHES_EMBEDDED],
    exclude,
  },
});

function projectsFor(mode: string): TestProjectInlineConfiguration[] {
  const hasPostgres = findPostgres() !== undefined;
  if (mode === 'quick')
    return [
      isolated(SLOW),
      unit(SLOW),
      engine(hasPostgres ? 'postgres' : 'embedded', [EVERY_FILE], SLOW),
    ];
  const others = [cli, components, isolated([]), unit([])];
  if (mode === 'all-embedded' || !hasPostgres)
    return [...others, engine('embedded', [EVERY_FILE], [POSTGRES_ONLY])];
  return [
    ...others,
    engine('embedded', ON_BOTH_ENGINES, [POSTGRES_ONLY], inOneWorker(1)),
    engine('postgres', [EVERY_FILE], []),
  ];
}

export default defineConfig(({ mode }) => ({
  test: {
    maxWorkers: 2,
    // happy-dom logs each refused request, and many tests ask for one.
    silent: 'passed-only',
    reporters: ['default', 'json'],
    outputFile: { json: 'test-results/vitest.json' },
    projects: projectsFor(mode),
  },
}));
