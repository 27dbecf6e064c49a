import type { WordAnswer, WordQuestion } from '#common/imports/api/imports.ts';
import type { ImportColumnKey } from '#common/imports/imports.ts';
import { titleKey } from './find-table.ts';

/** `Visitor` and `VISITOR` are one word. One that is all signs, such as `?`, is only itself. */
export function wordKey({ column, word }: Pick<WordAnswer, 'column' | 'word'>): string {
  return `${column} ${titleKey(word) || word}`;
}

/** Gathers the words that a file's columns do not know, so that each is asked about once. */
export class UnknownWords {
  readonly #answers: Map<string, string | null>;
  readonly #questions = new Map<string, WordQuestion>();

  constructor(answers: WordAnswer[] = []) {
    this.#answers = new Map(answers.map((answer) => [wordKey(answer), answer.value]));
  }

  /** Null until it is answered, and where the answer is to leave it out. */
  meaningOf(
    row: number,
    column: ImportColumnKey,
    word: string,
    choices: readonly string[],
  ): string | null {
    const key = wordKey({ column, word });
    const answer = this.#answers.get(key);
    const value = choices.find((choice) => choice === answer) ?? null;
    const question = this.#questions.get(key) ?? {
      column,
      word,
      value,
      row,
      row_count: 0,
      choices: [...choices],
      answered: answer === value,
    };
    question.row_count += 1;
    this.#questions.set(key, question);
    return value;
  }

  questions(): WordQuestion[] {
    return [...this.#questions.values()];
  }
}
