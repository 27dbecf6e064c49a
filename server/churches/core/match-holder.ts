import { foldName } from '#common/platform/fold-name.ts';

/** Words that tell no church from another, in the app's four languages. */
const FILLERS = new Set(
  `the of and a c acc acct account main local church inc ltd der die kirche konto
   de du des la le l d eglise compte da do e igreja conta`.split(/\s+/u),
);
const LEVELS = new Set(
  `assembly district area headquarters hq gemeinde bezirk gebiet zentrale
   assemblee zone siege assembleia distrito sede`.split(/\s+/u),
);

function wordsOf(name: string): string[] {
  return foldName(name)
    .split(' ')
    .filter((word) => word !== '' && !FILLERS.has(word));
}

/** `COP` and `CP` for "The Church of Pentecost". */
function initialsOf(name: string): string[] {
  const words = foldName(name).replace(/^the /u, '').split(' ');
  return [words, words.filter((word) => word !== 'of')]
    .filter((some) => some.length > 1)
    .map((some) => some.map((word) => word[0]).join(''));
}

/**
 * Whether an account is in a church's name: it has all that sets the church apart, and otherwise only
 * words from `places`, which are its town and the churches above it. So "Grace Mensah" is not "Grace Assembly".
 */
export function holderMatchesChurch(holder: string, churchName: string, places: string[]): boolean {
  const [held, own] = [wordsOf(holder), wordsOf(churchName)];
  const distinctive = own.filter((word) => !LEVELS.has(word));
  const known = new Set([...own, ...places.flatMap(wordsOf), ...places.flatMap(initialsOf)]);
  const ownLevel = own.find((word) => LEVELS.has(word));
  const namesOtherLevel =
    ownLevel !== undefined && !held.includes(ownLevel) && held.some((word) => LEVELS.has(word));
  return (
    distinctive.length > 0 &&
    distinctive.every((word) => held.includes(word)) &&
    held.every((word) => known.has(word) || LEVELS.has(word)) &&
    !namesOtherLevel
  );
}
