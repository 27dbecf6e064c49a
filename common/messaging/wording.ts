export const MAX_WORDING_LENGTH = 600;

export const WORDING_PARTS = ['sms', 'subject', 'heading', 'text', 'action', 'footnote'] as const;
export type WordingPart = (typeof WORDING_PARTS)[number];

export interface BlankRules {
  blanks: string[];
  required: string[];
}

export interface WordingProblem {
  code: 'unknown_blank' | 'missing_blank' | 'joined_blank';
  blank: string;
}

/** Joined to other text, a link would break, and a code could leave inside someone else's link. */
const STANDS_APART = /\S(\{\{(?:code|url)\}\})|(\{\{url\}\})\S/u;

export function blankOf(name: string): string {
  return `{{${name}}}`;
}

/** What is wrong with the `{{blanks}}` of an edited text, if anything. */
export function wordingProblem(
  text: string,
  { blanks, required }: BlankRules,
): WordingProblem | undefined {
  const used: string[] = text.match(/\{+[^{}]{0,30}\}*|\}+/gu) ?? [];
  const unknown = used.find((each) => !blanks.map(blankOf).includes(each));
  if (unknown !== undefined) return { code: 'unknown_blank', blank: unknown };
  const missing = required.map(blankOf).find((each) => !used.includes(each));
  if (missing !== undefined) return { code: 'missing_blank', blank: missing };
  const joined = STANDS_APART.exec(text);
  return joined ? { code: 'joined_blank', blank: joined[1] ?? joined[2] ?? '' } : undefined;
}
