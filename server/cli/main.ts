import { parseArgs } from 'node:util';
import { loadEnvironment, readSettings, type Settings } from '#server/platform/environment.ts';
import { describeError } from '#server/platform/log.ts';
import { OperatorError } from '#server/platform/operator-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Flags } from './create-admin.ts';
import { prepareToServe } from './ready-to-serve.ts';

interface Command {
  /** Its name, and the names of its arguments. */
  usage: string[];
  purpose: string;
  flags?: string[];
  /** Flags that take no value. */
  switches?: string[];
  run(settings: Settings, args: string[], flags: Flags): Promise<void>;
}

const importFile: Command['run'] = async (settings, [what = '', file = ''], flags) =>
  (await import('./import-file.ts')).importFile(settings, what, file, flags);

// A command's code is loaded only when it runs.
const COMMANDS: Command[] = [
  {
    usage: ['demo'],
    purpose: 'Run a sample denomination against sandbox providers',
    run: async (settings) => (await import('./demo.ts')).demo(settings),
  },
  {
    usage: ['serve'],
    purpose: 'Run the app, the API and the jobs',
    async run(given) {
      const settings = prepareToServe(given);
      await (await import('./serve.ts')).serve(settings);
    },
  },
  {
    usage: ['create-admin'],
    purpose: 'Make a full admin: --email, --name, and --password unless they will choose one',
    flags: ['email', 'name', 'password'],
    run: async (settings, _args, flags) =>
      (await import('./create-admin.ts')).createAdmin(settings, flags),
  },
  {
    usage: ['import', 'churches', 'FILE'],
    purpose:
      'Import the tree from CSV or xlsx: --dry-run only checks, --dates day-first|month-first',
    flags: ['dates'],
    switches: ['dry-run'],
    run: importFile,
  },
  {
    usage: ['import', 'members', 'FILE'],
    purpose:
      "Import a church's roll: --church CODE, and the same flags. --words, --same and --different answer its questions",
    flags: ['church', 'dates', 'words', 'same', 'different'],
    switches: ['dry-run'],
    run: importFile,
  },
  {
    usage: ['import', 'undo', 'ID'],
    purpose: 'Undo the import of a roll, by the id that it printed',
    run: async (settings, [, id = '']) =>
      (await import('./import-file.ts')).undoImportedFile(settings, id),
  },
  {
    usage: ['check-ledger'],
    purpose: 'Prove that every total agrees',
    run: async (settings) => (await import('./check-ledger.ts')).checkLedger(settings),
  },
  {
    usage: ['reconcile'],
    purpose:
      "Compare the books with the gateway's records, and bring back what is missing: --since YYYY-MM-DD",
    flags: ['since'],
    run: async (settings, _args, flags) =>
      (await import('./reconcile.ts')).reconcileNow(settings, flags),
  },
  {
    usage: ['rebuild-totals'],
    purpose: 'Sum again, from the ledger, any total that check-ledger finds wrong',
    run: async (settings) => (await import('./rebuild-totals.ts')).rebuild(settings),
  },
  {
    usage: ['backup', 'FILE'],
    purpose: 'Write all data to a file',
    run: async (settings, [file = '']) => (await import('./backup.ts')).backup(settings, file),
  },
  {
    usage: ['restore', 'FILE'],
    purpose: 'Read a backup into an empty database',
    run: async (settings, [file = '']) => (await import('./backup.ts')).restore(settings, file),
  },
];

const HELP = [
  'Usage: offertory COMMAND, or offertory --version',
  '',
  ...COMMANDS.map(({ usage, purpose }) => `  ${usage.join(' ').padEnd(22)}${purpose}`),
  '',
  'Settings come from the environment or from .env. See docs/operator/operations.md.',
].join('\n');

async function run(words: string[]): Promise<void> {
  const [name, ...args] = words;
  if (name === 'help' || words.includes('--help') || words.includes('-h')) {
    console.log(HELP);
    return;
  }
  if (name === '--version') {
    console.log(manifest.version);
    return;
  }
  const named = COMMANDS.filter(({ usage }) => usage[0] === name);
  const command = named.find(({ usage }) => args.includes(usage[1] ?? '')) ?? named[0];
  if (!command) throw new OperatorError(name ? `There is no command "${name}".\n\n${HELP}` : HELP);
  const { usage, flags = [], switches = [] } = command;
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: 'string' as const }]));
  const { values, positionals } = parseArgs({
    args,
    options,
    allowPositionals: true,
    strict: false,
  });
  const flagsFit = Object.entries(values).every(([flag, value]) =>
    (typeof value === 'string' ? flags : switches).includes(flag),
  );
  if (!flagsFit || positionals.length !== usage.length - 1) {
    const shown = [
      ...usage,
      ...switches.map((flag) => `[--${flag}]`),
      ...flags.map((flag) => `[--${flag} ${flag.toUpperCase()}]`),
    ];
    throw new OperatorError(`Usage: offertory ${shown.join(' ')}`);
  }
  await command.run(readSettings(loadEnvironment()), positionals, values as Flags);
}

function explain(error: unknown): string {
  // A failed system call, such as opening a file, already says what to mend.
  if (error instanceof OperatorError || (error instanceof Error && 'syscall' in error)) {
    return error.message;
  }
  return JSON.stringify(describeError(error), null, 2);
}

try {
  await run(process.argv.slice(2));
  process.exitCode = 0;
} catch (error) {
  console.error(explain(error));
  process.exitCode = 1;
}
