import { build, type Rolldown } from 'vite';
import { inlineCalls } from './inline-calls.ts';

export type AppFiles = typeof APP_FILES;

/** One of `src/inline/`, with all that it imports, as one script. */
export async function bundleInline(
  name: 'boot' | 'give' | 'send',
  files: AppFiles,
): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [inlineCalls()],
    define: { APP_FILES: JSON.stringify(files) },
    build: {
      write: false,
      target: 'es2021',
      rolldownOptions: { input: `src/inline/${name}.ts`, output: { format: 'iife' } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code.trim();
}
