/** Not the joiners and tags, with which Persian, Indic scripts and emoji are spelt. */
const INVISIBLE = /(?![\p{Join_Control}\u{E0020}-\u{E007F}])[\p{Cf}\p{Noncharacter_Code_Point}]/gu;

/**
 * Drops what is no part of a text and does harm in it: marks that reverse the writing or hide in it,
 * as pasted names bring along, and code points that no XML file may hold.
 */
export function dropInvisible(text: string): string {
  return text.replace(INVISIBLE, '');
}
