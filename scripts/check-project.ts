import { REASONS } from '#common/payments/status.ts';
import { ERRORS } from '#common/platform/errors.ts';
import { endpointProblems } from './check/endpoint-names.ts';
import { importProblems } from './check/import-directions.ts';
import { readSources } from './check/source-files.ts';
import { readTexts, translationProblems } from './check/translations.ts';

// The app has a fallback for these, for a newer server's sake, so the compiler does not miss them.
const CODED_KEYS = [
  ...Object.keys(ERRORS).map((code) => `errors.${code}`),
  ...REASONS.map((reason) => `gift.reason.${reason}`),
];

const sources = readSources();
const texts = readTexts();
const problems = [
  ...importProblems(sources),
  ...endpointProblems(sources),
  ...translationProblems(texts, sources),
  ...CODED_KEYS.filter((key) => !(key in texts.en)).map((key) => `English lacks ${key}`),
];
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log('Imports point one way, and every text is used and in four languages.');
